// The page's own words, in the languages of the agent file's `language`. All else comes from the server.

const LANGUAGES = ["en", "zh", "pl"];

const PHRASES = {
  title: ["{what} assistant", "{what} 助手", "Asystent: {what}"],
  signedIn: ["Signed in as ", "当前用户：", "Zalogowano jako "],
  guest: ["You are not signed in", "您尚未登录", "Rozmawiasz jako gość"],
  scripted: ["These replies come from a scripted stand-in, not a language model.", "这些回复来自预设脚本，而非语言模型。", "Te odpowiedzi pochodzą ze skryptu, a nie z modelu językowego."],
  newChat: ["New chat", "新对话", "Nowa rozmowa"],
  newConversation: ["New conversation", "新的对话", "Nowa rozmowa"],
  conversation: ["Conversation", "对话", "Rozmowa"],
  welcome: ["How can we help?", "需要什么帮助？", "W czym możemy pomóc?"],
  welcomeHint: ["Write a message below.", "请在下方输入消息。", "Napisz wiadomość poniżej."],
  earlier: ["Show earlier messages", "显示更早的消息", "Pokaż wcześniejsze wiadomości"],
  placeholder: ["Write a message", "输入消息", "Napisz wiadomość"],
  yourMessage: ["Your message", "您的消息", "Twoja wiadomość"],
  send: ["Send", "发送", "Wyślij"],
  you: ["You: ", "您：", "Ty: "],
  assistant: ["Assistant: ", "助手：", "Asystent: "],
  sources: ["Sources", "来源", "Źródła"],
  record: ["On the record", "操作记录", "W rejestrze"],
  question: ["Your confirmation is needed", "需要您确认", "Potrzebne jest Twoje potwierdzenie"],
  yes: ["Yes", "是", "Tak"],
  no: ["No", "否", "Nie"],
  withdraw: ["Withdraw my request", "撤回我的请求", "Wycofaj moją prośbę"],
  closed: ["That request had already closed, so this changed nothing.", "该请求已结束，此操作未生效。", "Ta prośba była już zamknięta, więc nic się nie zmieniło."],
  working: ["Working on it…", "正在处理…", "Pracuję nad tym…"],
  reading: ["Looking that up…", "正在查询…", "Sprawdzam…"],
  acting: ["Carrying that out…", "正在执行…", "Wykonuję…"],
  staff: ["staff", "人工客服", "pracownik"],
  handedOff: ["A person has this conversation, and will reply here.", "本次对话已转由人工处理，将在这里回复您。", "Tę rozmowę prowadzi pracownik i odpowie tutaj."],
  outcome: ["Your request", "您的请求", "Twoja prośba"],
  outcomeLink: ["Keep this link to see the outcome later.", "保存此链接，以便稍后查看结果。", "Zachowaj ten link, aby później sprawdzić wynik."],
  outcomeExpired: ["This link has expired. Ask on the site that sent you here.", "此链接已过期。请到原网站查询。", "Ten link wygasł. Zapytaj w witrynie, z której pochodzi."],
  waiting: ["Waiting for a manager", "等待主管审批", "Czeka na decyzję kierownika"],
  waitingHint: ["This page updates by itself.", "本页会自动更新。", "Strona odświeży się sama."],
  deferred: ["This will be carried out as soon as it can be.", "此操作将尽快执行。", "Zostanie to wykonane, gdy tylko będzie to możliwe."],
  checking: ["A person is checking whether this went through", "正在人工核实是否已执行", "Pracownik sprawdza, czy to wykonano"],
  cancelled: ["This request was cancelled.", "此请求已取消。", "Ta prośba została anulowana."],
  tooLong: ["That message is too long. Please send a shorter one.", "消息太长，请缩短后再发送。", "Ta wiadomość jest za długa. Wyślij krótszą."],
  empty: ["That message was empty.", "消息是空的。", "Ta wiadomość była pusta."],
  unreadable: ["That message could not be read.", "无法读取该消息。", "Nie udało się odczytać tej wiadomości."],
  failed: ["Sorry, the assistant could not finish this. Please try again.", "抱歉，助手未能完成，请重试。", "Asystent nie zdołał tego dokończyć. Spróbuj ponownie."],
  failedAfterActing: ["The assistant could not finish its reply. The record below shows what was done, so do not ask for that again.",
    "助手未能完成回复。下方记录显示了已执行的操作，请勿重复提交。", "Asystent nie dokończył odpowiedzi. Poniżej widać, co wykonano, więc nie proś o to ponownie."],
  speak: ["Speak", "语音输入", "Mów"],
  opening: ["Opening the microphone", "正在打开麦克风", "Włączanie mikrofonu"],
  stop: ["Stop and send", "停止并发送", "Zakończ i wyślij"],
  sending: ["Sending what you said", "正在发送语音", "Wysyłanie nagrania"],
  noMicrophone: ["The microphone could not be used. Allow it in your browser, or type instead.", "无法使用麦克风。请在浏览器中允许使用，或改用文字输入。",
    "Nie można użyć mikrofonu. Zezwól na to w przeglądarce albo napisz wiadomość."],
  silent: ["The reply could not be spoken, but it is written above.", "无法朗读回复，请查看上方文字。", "Nie udało się odczytać odpowiedzi na głos, ale widać ją powyżej."],
  cannotOpen: ["The chat cannot be opened", "无法打开对话", "Nie można otworzyć czatu"],
  noLink: ["This page needs a chat link. Open the chat from the site that you are a customer of.", "需要对话链接才能打开本页。请从商家的网站进入。",
    "Ta strona wymaga linku do czatu. Otwórz czat z witryny, z której korzystasz."],
  expired: ["This chat link has expired. Open the chat again from the site that sent you here.",
    "对话链接已过期。请从原网站重新打开。", "Link do czatu wygasł. Otwórz czat ponownie z tej samej witryny."],
  unreachable: ["The server cannot be reached. Check your connection, and try again.", "无法连接服务器。请检查网络后重试。", "Brak połączenia z serwerem. Sprawdź sieć i spróbuj ponownie."],
  unavailable: ["The service is unavailable just now. Try again in a moment.", "服务暂时不可用，请稍后再试。", "Usługa jest teraz niedostępna. Spróbuj za chwilę."],
  tooMany: ["There are too many messages at the moment. Wait {what} s, and send yours again.", "当前消息过多。请等待 {what} 秒后重新发送。",
    "Wiadomości jest teraz zbyt wiele. Odczekaj {what} s i wyślij swoją ponownie."],
};

/** @typedef {keyof typeof PHRASES} Phrase */

/** A language that the page does not have is English. @param {string} language */
export function setLanguage(language) {
  document.documentElement.lang = LANGUAGES.includes(language) ? language : LANGUAGES[0];
}

/** @type {(phrase: Phrase, what?: string | number) => string} */
export const say = (phrase, what = "") => PHRASES[phrase][LANGUAGES.indexOf(document.documentElement.lang)].replace("{what}", () => String(what));
