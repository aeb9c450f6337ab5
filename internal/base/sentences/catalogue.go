package sentences

// The keys, by which an agent file replaces a sentence.
const (
	Done               Key = "done"
	Accepted           Key = "accepted"
	MayHaveActed       Key = "may_have_acted"
	Started            Key = "started"
	Unknown            Key = "unknown"
	Restored           Key = "restored"
	WaitingForApprover Key = "waiting_for_approver"
	WaitingForUser     Key = "waiting_for_user"
	Deferred           Key = "deferred"
	NotStarted         Key = "not_started"
	NotDone            Key = "not_done"
	SameRequest        Key = "same_request"
	FoundDone          Key = "found_done"
	Approved           Key = "approved"
	Denied             Key = "denied"
	Rejected           Key = "rejected"
	TheirReason        Key = "their_reason"
	Declined           Key = "declined"
	Withdrawn          Key = "withdrawn"
	Expired            Key = "expired"
	ExpiredDeferred    Key = "expired_deferred"
	Cancelled          Key = "cancelled"
	Failed             Key = "failed"
	Forbidden          Key = "forbidden"
	Locked             Key = "locked"
	Invalid            Key = "invalid"
	Paused             Key = "paused"
	BehindDoubt        Key = "behind_doubt"
	Busy               Key = "busy"
	NotFound           Key = "not_found"
	Unchecked          Key = "unchecked"
	Unidentified       Key = "unidentified"
	Confirm            Key = "confirm"
	AgreedBefore       Key = "agreed_before"
	AsksAgain          Key = "asks_again"
	YesOrNo            Key = "yes_or_no"
	NothingDone        Key = "nothing_done"
	HandedOff          Key = "handed_off"
	Transfer           Key = "transfer"
	NothingFound       Key = "nothing_found"
	SearchFailed       Key = "search_failed"
	NothingRecalled    Key = "nothing_recalled"
	CannotAct          Key = "cannot_act"
	BadCitation        Key = "bad_citation"
	SpokenWaiting      Key = "spoken_waiting"
	SpokenUnknown      Key = "spoken_unknown"
	SpokenWorking      Key = "spoken_working"
	SpokenSorry        Key = "spoken_sorry"
)

// catalogue has each sentence in the order of Languages.
var catalogue = map[Key][3]string{
	Done:         {"Done: {what}.", "已完成：{what}。", "Wykonano: {what}."},
	Accepted:     {"Accepted, not yet finished: {what}.", "已受理，尚未完成：{what}。", "Przyjęto, jeszcze nie zakończono: {what}."},
	MayHaveActed: {"It reported an error, and may have acted: {what}.", "系统报告了错误，但操作可能已经执行：{what}。", "Zgłoszono błąd, ale operacja mogła zostać wykonana: {what}."},
	Started:      {"Started, with no result yet: {what}.", "已开始，暂无结果：{what}。", "Rozpoczęto, nie ma jeszcze wyniku: {what}."},
	Unknown: {"Unknown whether it happened: {what}. A person must check.",
		"尚不确定是否已执行：{what}。需要人工核实。", "Nie wiadomo, czy wykonano: {what}. Musi to sprawdzić pracownik."},
	Restored: {"Unknown whether it happened: {what}. The records were restored from a backup made before it could start.",
		"尚不确定是否已执行：{what}。记录是从操作开始之前的备份恢复的。", "Nie wiadomo, czy wykonano: {what}. Zapisy odtworzono z kopii sprzed rozpoczęcia tej operacji."},
	WaitingForApprover: {"Waiting for approval: {what}.", "等待审批：{what}。", "Czeka na zatwierdzenie: {what}."},
	WaitingForUser:     {"Waiting for your confirmation: {what}.", "等待您确认：{what}。", "Czeka na Twoje potwierdzenie: {what}."},
	Deferred:           {"Approved, and not carried out yet: {what}.", "已批准，尚未执行：{what}。", "Zatwierdzono, jeszcze nie wykonano: {what}."},
	NotStarted:         {"Not started yet: {what}.", "尚未开始：{what}。", "Jeszcze nie rozpoczęto: {what}."},
	NotDone:            {"Not done: {what}.", "未执行：{what}。", "Nie wykonano: {what}."},
	SameRequest:        {"{what}, the same request as before", "{what}（与之前的请求相同）", "{what}, ta sama prośba co wcześniej"},
	FoundDone:          {"It was in doubt, and was found to have happened.", "此前无法确定，现已查明操作已执行。", "Nie było pewności, ale ustalono, że zostało to wykonane."},
	Approved:           {"A person approved it.", "已经人工批准。", "Zatwierdził to pracownik."},
	Denied:             {"It is not allowed.", "不允许此操作。", "To nie jest dozwolone."},
	Rejected:           {"A person rejected it.", "已被人工拒绝。", "Pracownik to odrzucił."},
	TheirReason:        {"They wrote: “{what}”", "理由：“{what}”", "Uzasadnienie: „{what}”"},
	Declined:           {"You said no.", "您已拒绝。", "Odpowiedź brzmiała „nie”."},
	Withdrawn:          {"It was not confirmed.", "未得到确认。", "Nie zostało to potwierdzone."},
	Expired:            {"Nobody approved it in time.", "未能及时获得批准。", "Nikt nie zatwierdził tego na czas."},
	ExpiredDeferred: {"It was approved, but could not be carried out in time.",
		"已获批准，但未能及时执行。", "Zatwierdzono to, ale nie udało się wykonać na czas."},
	Cancelled: {"The request was cancelled.", "请求已取消。", "Prośba została anulowana."},
	Failed:    {"It failed, and changed nothing.", "操作失败，未作任何更改。", "Nie powiodło się i niczego nie zmieniono."},
	Forbidden: {"It is forbidden.", "禁止此操作。", "To jest zabronione."},
	Locked:    {"The account is locked.", "账户已被锁定。", "Konto jest zablokowane."},
	Invalid:   {"The request was not valid.", "请求无效。", "Prośba była nieprawidłowa."},
	Paused:    {"The operator has paused this action.", "此操作已被暂停。", "Operator wstrzymał tę operację."},
	BehindDoubt: {"It is not yet known whether an earlier action happened, and that must be found out first.",
		"尚不确定之前的操作是否已执行，需要先核实。", "Nie wiadomo jeszcze, czy wykonano wcześniejszą operację, i najpierw trzeba to ustalić."},
	Busy: {"Another action is still under way. This one can be tried again.",
		"另一项操作仍在进行，请稍后再试。", "Inna operacja jeszcze trwa. Można spróbować ponownie."},
	NotFound:     {"The {what} was not found.", "未找到 {what}。", "Nie znaleziono: {what}."},
	Unchecked:    {"It could not be checked.", "无法核实。", "Nie udało się tego sprawdzić."},
	Unidentified: {"Nobody is identified in this conversation.", "本次对话尚未确认您的身份。", "W tej rozmowie nie ustalono tożsamości."},
	Confirm:      {"Please confirm: {what}.", "请确认：{what}。", "Proszę potwierdzić: {what}."},
	AgreedBefore: {"It has changed since you said yes. Then it was: {what}.",
		"您确认之后内容有变。原先是：{what}。", "To się zmieniło od Twojego potwierdzenia. Wcześniej było: {what}."},
	AsksAgain: {"The request is the same, but its circumstances have changed since you said yes.",
		"请求内容不变，但您确认之后情况有变。", "Prośba jest ta sama, ale od Twojego potwierdzenia zmieniły się okoliczności."},
	YesOrNo:     {"Reply yes or no.", "请回复“是”或“否”。", "Odpowiedz „tak” albo „nie”."},
	NothingDone: {"Nothing was done in answer to this message.", "针对这条消息未执行任何操作。", "W odpowiedzi na tę wiadomość niczego nie wykonano."},
	HandedOff:   {"A person will take over this conversation, and reply here.", "本次对话将转由人工处理，稍后会在这里回复您。", "Tę rozmowę przejmie pracownik i odpowie tutaj."},
	Transfer:    {"Transfer to a person", "转接人工", "Przekazanie rozmowy pracownikowi"},
	NothingFound: {"The search found nothing to answer from. The documents may put it differently, so try other words.",
		"没有搜索到可用于回答的内容。文档中的表述可能不同，请换个说法试试。", "Wyszukiwanie nie dało podstawy do odpowiedzi. Dokumenty mogą ujmować to inaczej, więc spróbuj innych słów."},
	SearchFailed: {"The search failed, so there is nothing to answer from. Try again later.",
		"搜索失败，无法作答。请稍后再试。", "Wyszukiwanie się nie powiodło, więc nie ma podstawy do odpowiedzi. Spróbuj później."},
	NothingRecalled: {"There are no earlier sources to go back to. What would you like to look up?",
		"没有可回顾的来源。您想查找什么？", "Nie ma wcześniejszych źródeł, do których można wrócić. Czego mam poszukać?"},
	CannotAct: {"I can only read and answer, so I have not done that.",
		"我只能查阅和回答，因此没有执行该操作。", "Mogę tylko czytać i odpowiadać, więc nie zostało to wykonane."},
	BadCitation: {"The answer cited a source that was not retrieved, so it is withheld.",
		"回答引用了未检索到的来源，因此不予显示。", "Odpowiedź powoływała się na źródło, którego nie znaleziono, więc została wstrzymana."},
	SpokenWaiting: {"Your request is waiting for a person's approval.", "您的请求正在等待人工审批。", "Twoja prośba czeka na zatwierdzenie przez pracownika."},
	SpokenUnknown: {"I do not know whether that went through. A person must check.",
		"我不确定操作是否成功，需要人工核实。", "Nie wiem, czy to się udało. Musi to sprawdzić pracownik."},
	SpokenWorking: {"I am still working on that.", "我还在处理。", "Wciąż nad tym pracuję."},
	SpokenSorry:   {"I am sorry, I could not finish that.", "抱歉，我没能完成。", "Przykro mi, nie udało się tego dokończyć."},
}
