"""What WhatsApp writes in place of a message, in the phone's language.

Media are mostly known by shape (`<…>`, a direction mark, a file name). These words cover what has
no shape of its own, and files that lost their direction marks when they were copied.
"""

import re
import tomllib
from pathlib import Path

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _phrases(*tables: str) -> frozenset[str]:
    return frozenset(
        phrase.strip().lower() for table in tables for phrase in re.split(r"[|\n]", table)
    ) - {""}


NOTICES = _phrases(_LISTS["deleted"], _LISTS["calls"], _LISTS["waiting"])
UNSEEN_MEDIA = _phrases(_LISTS["unseen_media"])

LONG_NOTICE_STARTS = (
    *("this message was", "you deleted", "missed", "silenced", "voice call", "video call"),
    *("messages ", "nachrichten und", "los mensajes", "les messages", "сообщения и"),
)
LONG_NOTICE = re.compile(
    r"(?:this message was deleted|you deleted this message) (?:by|as) admin\b.{0,60}"
    r"|(?:missed |silenced )?(?:group )?(?:voice|video) call[.,] +"
    r"(?:tap to call back|no answer|answered on other device|\d+ (?:sec|min|hr)\b.{0,20})"
    r"|messages (?:and calls|to this \w+) are (?:now secured with )?end-to-end encrypt.{0,160}"
    r"|nachrichten und anrufe sind ende-zu-ende.{0,160}"
    r"|los mensajes y las llamadas están cifr.{0,160}"
    r"|les messages et les appels sont chiffrés.{0,160}|сообщения и звонки защищены.{0,160}",
    re.IGNORECASE,
)

# Found inside the `<…>` that ends an edited message.
EDITED = re.compile(
    r"edit|bearbeitet|modifi|bewerkt|измен|редакт|редаг|змінен|edytow|uprav|szerkeszt|düzenlen"
    r"|redig|muokat|sunting|chỉnh sửa|επεξεργ|تعديل|ویرایش|ترمیم|נערכ|एडिट|संपादित|बदलाव"
    r"|编辑|編輯|編集|수정|편집|แก้ไข",
    re.IGNORECASE,
)
OMITTED_WORDS = tuple(sorted(_phrases(_LISTS["omitted"])))
OMITTED = "|".join(OMITTED_WORDS)
CALL = re.compile(
    r"call|anruf|llamada|appel|chiamata|chamada|liga|звон|oproep|通[話话]", re.IGNORECASE
)
ENCRYPTION = re.compile("מוצפנות מקצה לקצה|مشفرة تمامًا|سرتاسر")
# Notices that name members, who may never write but whose names must be hidden all the same.
MEMBERSHIP = re.compile(
    r"\u200e?(?P<actor>[^\n\"“]{1,60}?) (?:(?:added|removed|añadió a|a ajouté"
    r"|adicionou|ha aggiunto)"
    r" (?P<others>[^\n\"“]{1,500}?)|left|joined using .{1,60}"
    r"|created (?:this )?group.{0,120}"
    r"|hat (?P<added>[^\n\"“]{1,500}?) hinzugefügt)\.?"
)
POLL = re.compile(
    r"(?:POLL|UMFRAGE|ENCUESTA|SONDAGE|SONDAGGIO|ENQUETE|SONDAGEM|PEILING|ОПРОС|ANKET|ANKIETA"
    r"|POLLING) ?:"
)
ATTACHED = re.compile(
    r"attach|angehängt|anhang|adjunt|joint|allegat|anex|bijgevoegd|файл|załącz|ekli|terlampir"
    r"|bifogad|vedhæftet|vedlagt|liit|přilož|مرفق|מצורף|附件|添付|첨부",
    re.IGNORECASE,
)
