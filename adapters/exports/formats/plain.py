"""A transcript that somebody typed or a tool wrote: `Name: text`, with or without Markdown."""

import re
from collections import Counter, defaultdict
from itertools import groupby, islice, pairwise

from adapters.exports import speaker_labels, stamps
from adapters.exports.builder import DIVIDER, ChatBuilder, without_marks
from adapters.exports.document import Document
from adapters.exports.other_texts import HEADING, STAMPED, is_changelog, other_kind
from bot.transcript.chat import Chat, Message

_Turn = tuple[str, str]  # a speaker, and the words beside their label

_OFFSET = rf"(?:{stamps.TIME}|\d{{1,2}}:\d\d:\d\d[.,]\d{{1,3}})"
_STAMP = rf"(?=[\[(\d])[\[(]?{_OFFSET}[\])]?"
_TURN = stamps.lazy_pattern(
    r"(?P<indent>\s{0,12}+)(?:[-•–—] |\* |>> ?|(?P<quoted>> )|\d{1,4}[.)] |\[\d{1,4}\] )?"
    rf"(?P<stamp>{_STAMP}\s(?:- )?)?"
    r"(?:<(?P<nick>[^\s<>/]{1,30}(?: [A-Z]\w+){0,2})> (?![<=:])"
    r"|\*\*(?P<heading>[^*:]{1,40})\*\*\s*$|(?P<bold>\*\*|__|\*)?"
    r"\[?(?P<name>[^:：*\[\]\t]{1,60}?(?:\[\w+\])?)\]?(?(bold)(?:\*\*|__|\*)?)"
    rf"(?: [\[(]{_OFFSET}[\])])?\s?(?P<colon>[:：])(?(bold)(?:\*\*|__|\*)?))"
    rf"(?: +(?:[\[(]{_OFFSET}[\])]|\d\d-\d\d \d\d:\d\d:\d\d$))?(?P<text>.*)"
)
_STAMPED = stamps.lazy_pattern(rf"{_STAMP}(?:\s+(?P<text>.*)|$)")
_MOMENT = re.compile(r"(?:\w+,? ){0,3}[\d./, T-]*\d:\d\d[\d:.+Z]*(?: [AP]M)?")
_TECHNICAL = re.compile(r"\w_\w|^[a-z]\S*[;,]$|\S[=<>{}\\]|[=<{]\S| = |^\S+[/_]\S+$")
_STAGE_DIRECTION = re.compile(
    r"[(\[](?:[A-Z ,]{5,30}|(?i:applause|laughter|cross-?talk|inaudible|cheering)"
    r"|\d\d?(?::\d\d){1,2})\.?[)\]]:?\s*$"
)
_NOTICE = re.compile(
    r"(?:\*{3}|-!-|={3}|-{3}) \S|[\[(].{1,60} (?:joined|left)\.?[\])]$"
    r"|.{1,60} (?:has )?(?:joined|left|entered)"
    r"(?: the (?:chat|room|group|channel|meeting|call|conversation|game)| #\S+)"
    r"(?: \(.*\))?\W{0,4}$"
)
_TALK = re.compile(r"(?i)\b(?:i|me|my|you|your|u|yes|yeah|no|not|but|why|wrong|\w+n['’]t)\b|\?")


def recognises(document: Document) -> bool:
    lines = document.head_lines
    turns = _find_turns(lines)
    if not turns or _is_something_else(turns, lines):
        return False
    counts = Counter(name for name, _ in turns.values())
    above_first = min(turns)
    # A form may stand above a transcript, but one that runs on among the turns is the file.
    fields = [
        i for i, line in enumerate(lines) if speaker_labels.is_heading(line.partition(":")[0][:60])
    ]
    among = sum(index > above_first for index in fields)
    is_form = (
        bool(fields) and len(counts) > 2 and len(turns) + among > len(counts) and _is_form(turns)
    )
    if is_form or (among > 1 and among * 2 >= len(turns)):
        return False
    if len(turns) < 2 or above_first > 10 + len(turns) or len(turns) * 25 < len(lines):
        return False
    is_named = all(speaker_labels.is_capitalised(name) for name in counts)
    if len(counts) * 5 <= len(turns) * 4:
        return _are_spoken(turns, lines, words=1)
    # Hardly anybody speaks twice: a short exchange, or more likely a form or a glossary.
    is_exchange = (is_named and len(counts) <= 8) or len(lines) == 2
    return is_exchange and above_first < 3 and _are_spoken(turns, lines, words=min(3, len(lines)))


def _is_something_else(turns: dict[int, _Turn], lines: list[str]) -> bool:
    """Return whether the labels are those of a log, a document or an unknown app's export."""
    names = [name for name, _ in turns.values()]
    if speaker_labels.are_log_levels(names) or speaker_labels.are_topics(set(names)):
        return True
    if _are_headings(turns, lines) or _is_letterhead(turns, lines) or _has_sender_field(turns):
        return True
    if min(turns) > 0 and is_changelog(lines):
        return True
    # An unknown app has its times on other lines than the labels, or in a field of their own.
    others = (line for index, line in enumerate(lines) if index not in turns)
    timed = sum(1 for line in others if STAMPED(line) and not _STAMPED(line))
    talkers = {name for name, text in turns.values() if not _MOMENT.fullmatch(text)}
    time_fields = sum(name not in talkers for name in names) if len(talkers) > 1 else 0
    if timed >= max(2, len(turns)) or time_fields >= max(2, len(turns) / 5):
        return True
    is_article = min(turns) > 2 and len(lines) > 6 * len(turns)
    is_titled_list = HEADING(lines[0]) and any(":" not in line for line in lines[1 : min(turns)])
    is_suspect = is_article or is_titled_list or other_kind(lines)
    return bool(is_suspect) and not _is_dialogue(turns, lines)


def _are_headings(turns: dict[int, _Turn], lines: list[str]) -> bool:
    """Return whether the labels name things, with no sign that they are nicks in a conversation."""
    names = {name for name, _ in turns.values()}
    anyone_returns = len(turns) > len(names)
    is_duet = len(names) == 2 and min(turns) <= (
        1 if anyone_returns else 0
    )  # under a title at most
    if is_duet or _STAMPED(lines[min(turns)]):
        return False
    openings = (text or "".join(lines[i + 1 : i + 2]) for i, (_, text) in turns.items())
    if anyone_returns and sum(1 for text in openings if _TALK.search(text)) * 5 > len(turns) * 2:
        return False
    return sum(map(speaker_labels.names_a_thing, names)) * 2 > len(names)


def _is_letterhead(turns: dict[int, _Turn], lines: list[str]) -> bool:
    """Return whether the labels are a few short fields, above a body that has none."""
    is_block = max(turns) - min(turns) < len(turns) == len({name for name, _ in turns.values()})
    are_short = all(re.fullmatch(r"(?:\S+ ){0,2}\S{0,12}\w", text) for _, text in turns.values())
    return is_block and are_short and len(lines) - max(turns) > 3


def _has_sender_field(turns: dict[int, _Turn]) -> bool:
    """Return whether one label is followed only by names, as in an app's `Sender: Ana`."""
    values = defaultdict(list)
    for name, text in turns.values():
        values[name].append(text)
    return any(
        len({*texts}) > 1
        and len(texts) * len(values) >= len(turns) * 0.9  # once in every record
        and all(map(speaker_labels.is_proper_name, texts))
        for texts in values.values()
    )


def read(document: Document) -> list[Chat]:
    builder = ChatBuilder("transcript")
    builder.chat.is_one_argument = True
    lines = list(document.lines())
    turns = _find_turns(lines)
    builder.skip(lines[: min(turns, default=len(lines))])
    first = list(islice(turns, 20))
    is_timed = sum(1 for index in first if _STAMPED(lines[index])) * 2 > len(first)
    others = (index for index in range(len(lines)) if is_timed and index not in turns)
    unnamed = {index: found["text"] or "" for index in others if (found := _STAMPED(lines[index]))}
    # Some tools stamp each further sentence of a turn. A rare line of that kind is something else.
    strays = unnamed if len(unnamed) * 3 <= len(turns) else {}
    subjects = ("* ", *{f"{name} " for name, _ in turns.values()})
    for start, end in pairwise([*turns, len(lines)]):
        name, *said = turns[start]
        for index in range(start + 1, end):
            words = unnamed.get(index, lines[index])
            heads_next = HEADING(words) and end - index < 4 and not any(lines[index + 1 : end])
            is_sentence = words.endswith((".", "?", "!", ",")) and not words.startswith("* ")
            is_action = index in unnamed and words.startswith(subjects) and not is_sentence
            if index in strays or heads_next or is_action or _NOTICE.match(words):
                builder.skip([words])
            elif not (_STAGE_DIRECTION.match(words) or DIVIDER(words)):
                said.append(words)
        builder.add(Message(builder.person(name), "\n".join(said)))
    return [builder.chat]


def _find_turns(lines: list[str]) -> dict[int, _Turn]:
    """Return the turns, by the number of the line that starts them."""
    matches = {
        index: match
        for index, line in enumerate(lines)
        if (":" in line or "：" in line or "<" in line or "**" in line)
        and (match := _TURN(without_marks(line)))
        and _is_label(match)
    }
    matches = _in_usual_style(matches)
    speakers = speaker_labels.choose_speakers([_label(match) for match in matches.values()])
    stamped = [_label(match) for match in matches.values() if match["stamp"]]
    if len(stamped) * 2 > len(matches):  # then the time is what marks a speaker
        names = {label: speaker_labels.bare_name(label) for label in stamped}
        names = {k: name for k, name in names.items() if speaker_labels.could_be_name(name)}
        speakers = {label: speakers.get(label, name) for label, name in names.items()}
        return {
            i: (speakers[_label(m)], m["text"].strip())
            for i, m in matches.items()
            if _label(m) in speakers
        }
    turns = {
        index: (speakers[_label(match)], match["text"].strip())
        for index, match in matches.items()
        if _label(match) in speakers
    }
    return _without_asides(_without_openings(turns), lines)


def _in_usual_style(matches: dict[int, re.Match[str]]) -> dict[int, re.Match[str]]:
    """Keep the labels in the file's usual style: bold, alone on their line or at the margin."""
    if not matches:
        return {}
    # Speakers come back, and the headings inside a long speech do not.
    counts = Counter(map(_label, matches.values()))
    regulars = [match for match in matches.values() if counts[_label(match)] > 1]
    [(usual, _)] = Counter(map(_style, regulars or matches.values())).most_common(1)
    if usual != "quoted":
        matches = {index: match for index, match in matches.items() if not match["quoted"]}
    styled = [
        match
        for match in matches.values()
        if _style(match) == usual or (usual == "inline" and not (match["heading"] or match["bold"]))
    ]
    margin = min(len(match["indent"]) for match in styled)
    names = {_label(match) for match in styled if len(match["indent"]) <= margin + 1}
    return {index: match for index, match in matches.items() if _label(match) in names}


def _without_openings(turns: dict[int, _Turn]) -> dict[int, _Turn]:
    """Where names stand above the text, drop the turns found on the line below a name."""
    bare = {index for index, (_, text) in turns.items() if not text}
    if len(bare) * 2 <= len(turns):
        return turns
    return {index: turn for index, turn in turns.items() if index in bare or index - 1 not in bare}


def _without_asides(turns: dict[int, _Turn], lines: list[str]) -> dict[int, _Turn]:
    """Drop labels that occur once and break the habits of the two main speakers."""
    counts = Counter(name for name, _ in turns.values())
    main = {name for name, _ in counts.most_common(2)}
    usual = [(index, text) for index, (name, text) in turns.items() if name in main]
    start_with_capital = len(usual) > 3 and all(
        text[:1].isupper() for _, text in usual if text[:1].isalpha()
    )
    follow_a_gap = all(not lines[index - 1].strip() for index, _ in usual[1:])

    kept: dict[int, _Turn] = {}
    for index, (name, text) in turns.items():
        above = lines[index - 1].strip() if index else ""
        is_listed = above.endswith(":") or (index - 1 in turns and index - 1 not in kept)
        is_aside = (
            (start_with_capital and (text[:1].islower() or text[:1].isdigit()))
            or (follow_a_gap and bool(above))
            or is_listed
            or (not text and not kept and all(text for _, text in usual))  # heads a list of names
        )
        if name in main or counts[name] > 1 or not is_aside:
            kept[index] = name, text
    return kept


def _label(match: re.Match[str]) -> str:
    return (match["nick"] or match["heading"] or match["name"]).strip()


def _style(match: re.Match[str]) -> str:
    if match["heading"]:
        return "heading"
    if match["quoted"]:
        return "quoted"
    if match["nick"] or match["bold"]:
        return "marked"
    return "inline" if match["text"].strip() else "alone"


def _is_label(match: re.Match[str]) -> bool:
    """Return whether the colon is a speaker's, and not a link's, a time's or a smiley's."""
    text = match["text"]
    if match["quoted"]:  # Telegram on a Mac; with words beside it, it is a quotation
        return not text.strip()
    is_tight = text[:1].isalpha() and not re.search(
        r"(?:^|\s)[a-z]?:$", match.string[: match.end("colon")]
    )
    return match["colon"] != ":" or not text or text[0].isspace() or is_tight


def _is_dialogue(turns: dict[int, _Turn], lines: list[str]) -> bool:
    """Return whether people plainly take turns, whatever they paste and however it is headed."""
    runs = Counter(name for name, _ in groupby(name for name, _ in turns.values()))
    returning = sum(count for count in runs.values() if count > 1)
    take_turns = returning >= runs.total() * 0.6 or (len(runs) == 2 and min(turns) == 0)
    # An article quotes a few turns and goes on for pages.
    ends = pairwise([*turns, len(lines)])
    is_excerpt = min(turns) > 2 and max(end - start for start, end in ends) > max(
        40, len(lines) / 2
    )
    # A document has prose under its headings, and a debate has its next speaker.
    sections = [i for i, line in enumerate(lines[1:-1], 1) if HEADING(line)]
    prose = sum(i + 1 not in turns and not HEADING(lines[i + 1]) for i in sections)
    is_document = min(turns) > 0 and prose > 1 and prose * 2 > len(sections)
    is_named = all(map(speaker_labels.is_capitalised, runs))
    is_prose = is_document or is_excerpt
    return take_turns and not is_prose and _are_spoken(turns, lines, words=2 if is_named else 4)


def _is_form(turns: dict[int, _Turn]) -> bool:
    """Return whether each label comes once or in one run, as fields do and people do not."""
    runs = [name for name, _ in groupby(name for name, _ in turns.values())]
    return len(runs) == len(set(runs))


def _are_spoken(turns: dict[int, _Turn], lines: list[str], *, words: int) -> bool:
    """Return whether the values read as speech rather than as settings."""
    texts = [
        # A speech may open on the line below its label, or with "Friends,".
        " ".join((text, *lines[index + 1 : index + 2])) if re.fullmatch("|[A-Z].*,", text) else text
        for index, (_, text) in turns.items()
    ]
    spoken = sum(
        (len(text.split()) > words or not text.isascii() or text.endswith(("?", "!", ".")))
        and not re.match(r"\s{2,}(?:- |[\w-]+:)", text)
        for text in texts
    )
    if sum(1 for text in texts if _TECHNICAL.search(text)) * 2 > len(texts):
        return False
    is_small_talk = words == 1 and any(
        speaker_labels.is_capitalised(name) for name, _ in turns.values()
    )
    return spoken * 2 >= len(texts) or (is_small_talk and any(map(str.isalpha, texts)))
