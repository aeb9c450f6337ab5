package format

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"
)

const (
	maxPageAnnotations = 5000
	passwordFlag       = 1 << 13
)

// pdfField is a value that was filled into a form, or typed onto the page.
type pdfField struct {
	rect
	name, value string
	isBox       bool
}

// readAnnotations also gives the areas that a reviewer struck out. Comments are no part of the page.
func (p *pdfPage) readAnnotations() (fields []pdfField, struck []rect) {
	count := result(p.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: p.page})).Count
	if count > maxPageAnnotations {
		p.stop(errNotPDF)
	}
	for i := 0; i < count && !p.isStopped(); i++ {
		a := result(p.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: p.page, Index: i})).Annotation
		field := pdfField{rect: p.place(result(p.FPDFAnnot_GetRect(&requests.FPDFAnnot_GetRect{Annotation: a})).Rect)}
		flags := result(p.FPDFAnnot_GetFlags(&requests.FPDFAnnot_GetFlags{Annotation: a})).Flags
		isShown := flags&(enums.FPDF_ANNOT_FLAG_HIDDEN|enums.FPDF_ANNOT_FLAG_NOVIEW) == 0 &&
			min(field.width(), field.height()) >= minFontSize && p.place(p.bounds).holdsMiddleOf(field.rect)
		switch kind := result(p.FPDFAnnot_GetSubtype(&requests.FPDFAnnot_GetSubtype{Annotation: a})).Subtype; {
		case kind == enums.FPDF_ANNOT_SUBTYPE_WIDGET:
			p.readField(a, &field)
		case kind == enums.FPDF_ANNOT_SUBTYPE_FREETEXT:
			field.value = p.annotationText(a, "Contents")
		case kind == enums.FPDF_ANNOT_SUBTYPE_STRIKEOUT && isShown:
			struck = append(struck, p.markedAreas(a, field.rect)...)
		}
		field.value = flatten(textBlocks(strings.ReplaceAll(field.value, "\r", "\n")))
		if field.value != "" && isShown {
			fields = append(fields, field)
		} else if field.value != "" {
			p.leaveOut(hiddenText)
		}
		_, _ = p.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: a}) // It fails only for one that did not open.
	}
	return fields, struck
}

func (p *pdfPage) annotationText(a references.FPDF_ANNOTATION, key string) string {
	return result(p.FPDFAnnot_GetStringValue(&requests.FPDFAnnot_GetStringValue{Annotation: a, Key: key})).Value
}

func (p *pdfPage) markedAreas(a references.FPDF_ANNOTATION, whole rect) (areas []rect) {
	count := result(p.FPDFAnnot_CountAttachmentPoints(&requests.FPDFAnnot_CountAttachmentPoints{Annotation: a})).Count
	if count == 0 || count > maxPageAnnotations {
		return []rect{whole}
	}
	for i := range count {
		q := result(p.FPDFAnnot_GetAttachmentPoints(&requests.FPDFAnnot_GetAttachmentPoints{Annotation: a, Index: i})).QuadPoints
		areas = append(areas, p.place(structs.FPDF_FS_RECTF{Left: min(q.X1, q.X2, q.X3), Top: max(q.Y1, q.Y2, q.Y3),
			Right: max(q.X1, q.X2, q.X3), Bottom: min(q.Y1, q.Y2, q.Y3)}))
	}
	return areas
}

func (p *pdfPage) readField(a references.FPDF_ANNOTATION, field *pdfField) {
	if p.form == "" {
		p.form = result(p.FPDFDOC_InitFormFillEnvironment(&requests.FPDFDOC_InitFormFillEnvironment{Document: p.handle, FormFillInfo: idleViewer()})).FormHandle
	}
	field.name = result(p.FPDFAnnot_GetFormFieldName(&requests.FPDFAnnot_GetFormFieldName{FormHandle: p.form, Annotation: a})).FormFieldName
	kind, err := p.FPDFAnnot_GetFormFieldType(&requests.FPDFAnnot_GetFormFieldType{FormHandle: p.form, Annotation: a})
	if err != nil { // A file that was put together from others often has fields that its form does not list.
		field.name, field.value = p.annotationText(a, "T"), p.annotationText(a, "V")
		return
	}
	value := result(p.FPDFAnnot_GetFormFieldValue(&requests.FPDFAnnot_GetFormFieldValue{FormHandle: p.form, Annotation: a})).FormFieldValue
	switch kind.FormFieldType {
	case enums.FPDF_FORMFIELD_TYPE_CHECKBOX, enums.FPDF_FORMFIELD_TYPE_RADIOBUTTON:
		state := p.annotationText(a, "AS")
		isChecked := result(p.FPDFAnnot_IsChecked(&requests.FPDFAnnot_IsChecked{FormHandle: p.form, Annotation: a})).IsChecked
		field.value, field.isBox = checkbox(isChecked || (state != "" && state != "Off")), true
	case enums.FPDF_FORMFIELD_TYPE_COMBOBOX, enums.FPDF_FORMFIELD_TYPE_LISTBOX:
		field.value = cmp.Or(p.chosenOptions(a), value)
	case enums.FPDF_FORMFIELD_TYPE_TEXTFIELD:
		if result(p.FPDFAnnot_GetFormFieldFlags(&requests.FPDFAnnot_GetFormFieldFlags{FormHandle: p.form, Annotation: a})).Flags&passwordFlag == 0 {
			field.value = value
		}
	default:
	}
}

// chosenOptions gives their labels. The field's value may be only a code.
func (p *pdfPage) chosenOptions(a references.FPDF_ANNOTATION) string {
	var labels []string
	count := result(p.FPDFAnnot_GetOptionCount(&requests.FPDFAnnot_GetOptionCount{FormHandle: p.form, Annotation: a})).OptionCount
	for i := range min(count, maxPageAnnotations) {
		if result(p.FPDFAnnot_IsOptionSelected(&requests.FPDFAnnot_IsOptionSelected{FormHandle: p.form, Annotation: a, Index: i})).IsOptionSelected {
			labels = append(labels, result(p.FPDFAnnot_GetOptionLabel(&requests.FPDFAnnot_GetOptionLabel{FormHandle: p.form, Annotation: a, Index: i})).OptionLabel)
		}
	}
	return strings.Join(labels, "; ")
}

// idleViewer is what the engine needs before it reads a form. It does nothing.
func idleViewer() structs.FPDF_FORMFILLINFO {
	return structs.FPDF_FORMFILLINFO{
		FFI_Invalidate:         func(references.FPDF_PAGE, float64, float64, float64, float64) {},
		FFI_SetCursor:          func(enums.FXCT) {},
		FFI_SetTimer:           func(int, func(int)) int { return 0 },
		FFI_KillTimer:          func(int) {},
		FFI_GetLocalTime:       func() structs.FPDF_SYSTEMTIME { return structs.FPDF_SYSTEMTIME{} },
		FFI_GetPage:            func(references.FPDF_DOCUMENT, int) *references.FPDF_PAGE { return nil },
		FFI_GetRotation:        func(references.FPDF_PAGE) enums.FPDF_PAGE_ROTATION { return enums.FPDF_PAGE_ROTATION_NONE },
		FFI_ExecuteNamedAction: func(string) {},
	}
}

// placeAmong puts the value with its label. A box's is just right of it. Any other's is on its left, or else over it.
func (f pdfField) placeAmong(phrases []phrase) []phrase {
	const near = 24
	left, leftGap := nearest(phrases, func(p phrase) (float64, bool) { return f.left - p.right, p.isLevelWith(f.rect) && p.left < f.left })
	right, rightGap := nearest(phrases, func(p phrase) (float64, bool) { return p.left - f.right, p.isLevelWith(f.rect) && p.left > f.left })
	over, overGap := nearest(phrases, func(p phrase) (float64, bool) {
		return f.top - p.bottom, p.sharesColumnWith(f.rect) && p.top < f.top+f.height()/3 && !p.isField
	})
	switch hasLeft := left >= 0; {
	case f.isBox && rightGap < near && rightGap < max(leftGap, near/3):
		label := &phrases[right]
		label.text, label.left, label.spaces = f.value+" "+label.text, f.left, nil
	case overGap < near/2 && (!hasLeft || phrases[left].isFilled):
		label := &phrases[over]
		label.text, label.rect, label.isFilled = strings.TrimSuffix(label.text, ":")+": "+f.value, label.with(f.rect), true
	case hasLeft:
		beside := rect{max(f.left, phrases[left].right), phrases[left].top, max(f.right, phrases[left].right), phrases[left].bottom}
		return slices.Insert(phrases, left+1, phrase{text: f.value, rect: beside, size: phrases[left].size, isField: true})
	case f.name != "":
		return append(phrases, phrase{text: f.name + ": " + f.value, rect: f.rect, isField: true})
	default:
		return append(phrases, phrase{text: f.value, rect: f.rect, isField: true})
	}
	return phrases
}

// nearest gives -1 if no phrase is a candidate.
func nearest(phrases []phrase, distance func(phrase) (gap float64, isCandidate bool)) (index int, least float64) {
	index, least = -1, math.Inf(1)
	for i, p := range phrases {
		if gap, isCandidate := distance(p); isCandidate && gap < least {
			index, least = i, gap
		}
	}
	return index, least
}
