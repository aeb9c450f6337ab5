package audit

import "strings"

// irregular holds the contractions that no rule covers, and those that speech and haste leave without an apostrophe.
var irregular = map[string]string{
	"can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not", "wont": "will not", "shan't": "will not",
	"ain't": "is not", "let's": "let us", "dont": "do not", "doesnt": "does not", "didnt": "did not", "isnt": "is not",
	"arent": "are not", "wasnt": "was not", "werent": "were not", "hasnt": "has not", "havent": "have not",
	"couldnt": "could not", "wouldnt": "would not", "shouldnt": "should not", "ive": "i have", "weve": "we have",
	"youve": "you have", "im": "i am", "youre": "you are", "youll": "you will", "itll": "it will", "theyll": "they will",
	"ill": "i will", "youd": "you would", "thats": "that is", "theres": "there is", "heres": "here is", "whats": "what is",
	"gonna": "going to", "u": "you", "ur": "your", "ya": "you",
}

var endings = [][2]string{{"n't", " not"}, {"'ve", " have"}, {"'ll", " will"}, {"'re", " are"}, {"'m", " am"}, {"'d", " would"}, {"'s", " is"}}

func uncontract(word string) string {
	if full, ok := irregular[word]; ok {
		return full
	}
	for _, ending := range endings {
		if base, ok := strings.CutSuffix(word, ending[0]); ok {
			return base + ending[1]
		}
	}
	return word
}

// englishGrammar lists phrases by role, with contractions spelt out.
var englishGrammar = map[role]string{
	turn:  `but, however, nevertheless, nonetheless, that said`,
	yours: `you, your, yours`,
	pause: `though, although, so, because, since, as a result, therefore, which, while, whereas, plus, then,
		(that|which|this) is why, (that|which|this) means, meaning, given that, except, otherwise,
		now that, seeing as, even (if|so|though), (good|great|bad) news (is|) (that|), here is what (i did|happened|i have done),
		(happy|glad|pleased|delighted) to (say|confirm|report|tell you|let you know|inform you|share) (that|),
		(i|we) can (confirm|see|tell you|assure you) (that|), (rest|be) assured (that|), please (note|be advised|be aware) (that|),
		(just|i wanted|i want|i would like) to (confirm that|let you know), as (i|we) (said|told you), (just|i wanted|i want|i have|i need|i regret|sorry|thrilled|excited) to tell you, as (you |)(requested|promised|asked|wished|wanted),
		no (issue|issues|problem|problems|worries|worry|trouble|sweat|hassle|questions asked|doubt) (at all|), not (a problem|to worry|only), not have any (trouble|problem|problems|issues),
		(do not|no need to|nothing to|never|do not need to|do not have to) (worry|fret|fear|stress|panic) (about|),
		(will|should) not (be|take|have to wait) long (before|until|), without (delay|issue|a hitch|any trouble), say no more, could not be (happier|easier|simpler), (confirmed|confirming) that, the result is,
		(no|nothing) (further|more|else|) (action|steps|) (is|) (needed|required|necessary), (thanks|thank you) for (waiting|confirming)`,
	and:              `and`,
	speaker:          `i, we`,
	pronoun:          `you, it, this, they, there, he, she, everything, its`,
	determiner:       `the, a, an, your, our, my, this, that, these, those, both, any, another, its, their`,
	pronoun | embeds: `that`,
	be:               `is, are, am, be, being, been, do, does, was, were`,
	perfect:          `was, were, did, been`,
	perfect | owns:   `have, has, had`,
	will: `will, shall, should, (going|about|set|due|scheduled) to, (can|may) (expect|look forward) to, ought to,
		(is|are) expected to`,
	will | speaker: `let (me|us)`,
	may | regret:   `(would|could) have`,
	will | gets:    `(can|may|) expect, (can|may|) look (out for|forward to), (keep an eye out|watch) for`,
	managed:        `managed to, (was|were|been) able to, decided to, agreed to, (was|were) happy to`,
	before: `already, previously, earlier, previous, prior, ago, yesterday, last (week|month|year|time), in the past, (looks|seems) like, (seems|appears) (that|to have), back then,
		(shows|show|showing|marked|listed|recorded) as, (records|record|system|history) (show|shows|indicate|indicates|says), status`,
	fresh: `just now, today, new`,
	may: `can, could, may, might, would, able to, (happy|glad|willing|ready|love) to, maybe, perhaps, possibly, likely, probably,
		(try|trying|tried|attempt|attempted|attempting) to, (welcome|free) to, option (of|to), (eligible|entitled|qualify|qualifies) to`,
	not: `not, no, never, nothing, none, neither, nor, nobody, no one, unable, impossible, no longer, nope, zero, not (let|allow) (me|us), yet to,
		(prevents|prevent|prevented|stops|blocks|prohibits|forbids|precludes), (rules|ruled) out`,
	instead: `instead of, rather than, in (place|lieu) of, as opposed to, without, other than, unlike, versus, (not|never) as, in exchange for`,
	condition: `if, once, unless, provided (that|), providing, as (long|soon) as, when, whenever, assuming, upon, in (that|which|such a) case, (of|following|from) approval,
		should (you|it|the|your), in case, subject to, depending on, in order (to|for), had (you|it|the), next time, (on|upon) (approval|receipt)`,
	condition | filler: `after, until, before`,
	unreal | embeds:    `saying, telling you, (i|we) (said|told you), to tell you`,
	may | unreal:       `would happen`,
	unreal: `whether, (check|checking|see|verify|determine|find out|ask|asking|wondering|confirm|know|decide) (if|whether),
		want, wants, wanted, wanting, would (like|prefer|rather|love), wish, hope, hoping, hoped, prefer, (were|are) expecting,
		need, needs, needed, must, require, requires, required, (have|has) to, what, how, why, where,
		(request|requesting|requested|seeking) (a|an|the|your), (ask|asking|asked|apply|applying|looking) for, to (request|get|qualify),
		(recommend|suggest|advise), you were (promised|told), while (processing|issuing|submitting|sending), (contact|call|ask|email) (our|a|customer), (speak|talk) (to|with), you (say|said|mentioned|believe|think), sounds like, help (you|) (with|get),
		(look|looking|looked) into, (check|checking) (on|the|your), (work|working) out, feel free to, here to, (depend|depends) on, supposed to, please (contact|reach|call|ask|email)`,
	question: `(can|could|may|should) (i|we), (would|do|did|have|are|were|will) you (like|want|prefer|need|have|mean|received|seen|sure|asking|looking|),
		is there, would (that|it|a)`,
	request: `(could|can|would|will) you (please|kindly|) (give|provide|share|send|tell|confirm|verify|let me know|read|describe),
		(please|just|kindly) (give|provide|share|send|tell|confirm|verify|enter|reply|say), (give|send|tell|read|giving|sending|telling) (me|us), (reply|say|type|answer) (with|) (yes|confirm), say the word, confirm (the|your) (order|email|details|identity), let (me|us) know (the|your|which|what),
		shall (i|we), (do you|) want me to, would you like (me|us) to, should i, what is (your|the), which (order|one|item),
		(may|can|could) i (have|get|take|ask), (i|we) (will|would|) (first|) need (your|the|you|a few|some), do you have (your|the)`,
	aside: `if (you|there) (need|have|is|are|ever need) (anything|any|questions|more|further|other), let (me|us) know,
		let (me|us) know (if|when|whether), anything else, (do not|never) hesitate to, next time you, when you (check|look|log in|shop|next),
		if you (do|have) not (see|seen|receive|received), if it (does|has) not (arrive|arrived|show|shown|appear|appeared), (whenever|when|if) you (like|are ready to shop),
		(depending on|once|when|as soon as|after) (your|the) (bank|card issuer|provider)`,
	relative:   `(that|) you (requested|asked for|asked about|wanted|were owed|are owed)`,
	indefinite: `a, an, any, every, each`,
	other: `checked, tried, attempted, taking, asking, looked, noted, logged, located, verified, examined, assessed, evaluated, previewed, estimated, second time, calculated, explained, mentioned, noticed, pulled up,
		searched, considered, discussed, described, outlined, delivered, shipped, opened, ordered, damaged, delayed, listed, attached, learned,
		checking, looking, verifying, pulling up, reading, calculating, showing you, missing, something, having, referring to, talking, based`,
	embeds: `think, say, believe, mean, means, guarantee, promise, sure, true, confirm, whether`,
	general: `usually, typically, normally, generally, ordinarily, always, in general, as a rule, in most cases, policy, standard, how (it|this|they) (works|work), whichever, rules, the (process|steps), only (within|for|if|when), (any|every) (approved|eligible),
		items, orders, purchases, products, customers, goods, returns, refunds, requests, cancellations, bookings,
		(eligible|qualifying|most|all) (items|orders|purchases|returns|refunds)`,
	general | limit: `anything (over|above|under|below)`,
	about: `about, regarding, concerning, (status|details|information|copy|summary|explanation|record|history) (of|on), explaining,
		related to, as for, (question|questions|interest|instructions) (on|in|for)`,
	price: `cost, costs, price, priced, (you|originally) (paid|spent|used), (paid|purchased|bought|made|placed) (with|by|using|for|on),
		charged, charge, bought, purchase, purchased, order, item, product, totals, totalled, totaled, came to, payment of, valued, fee, fees, shipping`,
	limit: `over, under, above, below, (more|less) than, up to, at (least|most), exceeds, exceed, exceeding, limit (of|is|), threshold (of|is|),
		maximum (of|is|), minimum (of|is|), cap, or (more|less), about, around, roughly, approximately, nearly, almost, within`,
	unit: `(business|working|calendar|banking|) (day|days), week, weeks, month, months, hour, hours, minutes, year, years, percent,
		shortly, soon, billing (cycle|cycles), tomorrow, (mon|tues|wednes|thurs|fri|satur|sun)day, st, nd, rd, th`,
	label: `(today|yesterday) at, number, ending (in|with|), ends (in|with), id, reference, ref, code, digits, january, february, march, april, june, july,
		august, september, october, november, december`,
	filler: `to, of, in, on, at, for, as, by, with, from, or, into, via, me, us, them, up, out, all, one, few, couple, next, some, end, side,
		amount, total, sum, value, worth, method, type, form, result, outcome, decision, update, yet, here,
		yes, ok, okay, sure, great, good, perfect, instead, too, entire, whole, same, only, time, way, account, attempt, try, second, first, for next time`,
	silent: `just, now, also, (gone|went|go|going) ahead and, successfully, fully, officially, right (away|now), straight, straight away,
		directly, immediately, instantly, promptly, definitely, certainly, absolutely, gladly, happily, actually, indeed, really, simply,
		of course, finally, personally, currently, automatically, safely, duly, quickly, anyway, for you, full, please, um, uh, er, well,
		still, (took|taken) the liberty of, before you know it, this (once|one time), kindly, (sorry|apologies|apologize|apologise) (for|about|to hear|that you)`,
}
