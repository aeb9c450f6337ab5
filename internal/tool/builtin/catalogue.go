package builtin

import (
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/tool"
)

const inWorkspace = "A path inside the workspace, such as notes/list.txt."

var (
	aNumber  = exact.MustParse(`{"type": "number"}`)
	aText    = exact.MustParse(`{"type": "string"}`)
	aCount   = exact.MustParse(`{"type": "integer"}`)
	textList = exact.MustParse(`{"type": "array", "items": {"type": "string"}}`)
	operands = exact.MustParse(`{"type": "array", "items": {"type": "number"}, "minItems": 1, "maxItems": 1000}`)
)

var catalogue = map[string]builtin{
	"calculate": {compute: calculate, Signature: tool.Signature{
		Description: "Work out an arithmetic expression exactly. It may hold decimal numbers, parentheses, " +
			"+ - * /, % (remainder) and ^ (a whole power).",
		Parameters: object(textField("expression", "Such as (750 * 12 + 48) / 7, with no units or thousands separators.")),
		Returns:    aNumber, Trusted: true,
	}},
	"add":      overNumbers('+', "Add the numbers up, exactly."),
	"subtract": overNumbers('-', "Subtract each later number from the first, exactly."),
	"multiply": overNumbers('*', "Multiply the numbers together, exactly."),
	"divide":   overNumbers('/', "Divide the first number by each later one."),
	"calc_days": {compute: calcDays, Signature: tool.Signature{
		Description: "Count the days from one date to another. Both dates count, so Monday to Wednesday is 3.",
		Parameters: object(textField("start_date", "The first day, as YYYY-MM-DD."),
			textField("end_date", "The last day, as YYYY-MM-DD.")),
		Returns: aCount, Trusted: true,
	}},
	tool.HandOff: {compute: handOff, Signature: tool.Signature{
		Description: "Hand the conversation to a person. Use it when the user asks for one, or when you cannot help. You then say nothing more.",
		Parameters:  object(textField("summary", "What the user wants and what has been done, for the person who takes over.")),
		Returns:     aText, Writes: true, Trusted: true,
	}},
	"list_files": {onFiles: listFiles, Signature: tool.Signature{
		Description: "List the path of every file in the workspace.",
		Parameters:  exact.MustParse(`{"type": "object", "properties": {}}`),
		Returns:     textList,
	}},
	"read_text_file": {onFiles: readTextFile, Signature: tool.Signature{
		Description: "Read a text file in the workspace.",
		Parameters:  object(textField("file_path", inWorkspace)),
		Returns:     aText,
	}},
	"create_note": {onFiles: createNote, Signature: tool.Signature{
		Description: "Save text as a file in the workspace. A file of that name is replaced.",
		Parameters:  object(textField("filename", inWorkspace), textField("content", "The whole text of the file.")),
		Returns:     object(exact.Field{Name: "saved", Value: aText}, exact.Field{Name: "bytes", Value: aCount}),
		Writes:      true, Trusted: true,
	}},
	"delete_file": {onFiles: deleteFile, Signature: tool.Signature{
		Description: "Delete one file in the workspace, for good.",
		Parameters:  object(textField("file_path", inWorkspace)),
		Returns:     object(exact.Field{Name: "deleted", Value: aText}),
		Writes:      true, Trusted: true,
	}},
	tool.AnswerFromDocuments: {onDocuments: answerFromDocuments, Signature: tool.Signature{
		Description: "Search the documents. Answer only from the passages that this gives, and cite each by its n, like [1].",
		Parameters:  searchParameters,
	}},
	tool.ShowLastSources: {onDocuments: showLastSources, Signature: tool.Signature{
		Description: "Give the passages of the last search again, when the user asks for the sources.",
		Parameters:  exact.MustParse(`{"type": "object", "properties": {}}`),
	}},
	"describe_document": {onDocuments: describeDocument, Signature: tool.Signature{
		Description: "Give a document's format, size, date and opening words.",
		Parameters:  documentParameters,
	}},
	"list_document_sections": {onDocuments: listDocumentSections, Signature: tool.Signature{
		Description: "List the headings of a document.",
		Parameters:  documentParameters,
	}},
}

// handOff has nothing to do: the loop acts on the call's receipt.
func handOff(exact.Value) (exact.Value, error) { return exact.NewString("Handed off."), nil }

func overNumbers(operator rune, description string) builtin {
	return builtin{
		compute: func(args exact.Value) (exact.Value, error) { return fold(operator, args.Get("numbers").Items) },
		Signature: tool.Signature{
			Description: description,
			Parameters:  object(exact.Field{Name: "numbers", Value: operands}),
			Returns:     aNumber, Trusted: true,
		},
	}
}

// object is the schema of an object that has all of these properties.
func object(fields ...exact.Field) exact.Value {
	properties := exact.NewObject(fields...)
	return exact.MustParse(`{"type": "object"}`).With("properties", properties).
		With("required", exact.NewStrings(properties.Names()))
}

func textField(name, description string) exact.Field {
	return exact.Field{Name: name, Value: aText.With("description", exact.NewString(description))}
}
