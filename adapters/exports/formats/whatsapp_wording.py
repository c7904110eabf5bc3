"""What WhatsApp writes in place of a message, in the phone's language.

Media are mostly known by shape (`<…>`, a direction mark, a file name). These words cover what has
no shape of its own, and files that lost their direction marks when they were copied.
"""

import re

from bot.transcript.chat import AttachmentKind

_DELETED = """
This message was deleted | You deleted this message | This message has been deleted
Diese Nachricht wurde gelöscht | Du hast diese Nachricht gelöscht
Sie haben diese Nachricht gelöscht | Se eliminó este mensaje | Eliminaste este mensaje
Este mensaje fue eliminado | Este mensaje ha sido eliminado | Has eliminado este mensaje
Ce message a été supprimé | Vous avez supprimé ce message
Questo messaggio è stato eliminato | Hai eliminato questo messaggio
Mensagem apagada | Esta mensagem foi apagada | Essa mensagem foi apagada | Você apagou esta mensagem
Você apagou essa mensagem | Apagou esta mensagem | Esta mensagem foi eliminada
Eliminou esta mensagem | Dit bericht is verwijderd | Je hebt dit bericht verwijderd
U hebt dit bericht verwijderd | U heeft dit bericht verwijderd
Данное сообщение удалено | Это сообщение удалено | Сообщение удалено | Это сообщение было удалено
Вы удалили данное сообщение | Вы удалили это сообщение
Це повідомлення видалено | Це повідомлення було видалено | Ви видалили це повідомлення
Ta wiadomość została usunięta | Usunąłeś tę wiadomość | Usunęłaś tę wiadomość
Usunąłeś(-ęłaś) tę wiadomość | Usunięto wiadomość | Wiadomość usunięta
Tato zpráva byla odstraněna | Tato zpráva byla smazána | Tuto zprávu jste odstranili
Táto správa bola odstránená | Túto správu ste odstránili | Táto správa bola vymazaná
Ez az üzenet törölve lett | Ezt az üzenetet törölték | Törölted ezt az üzenetet
Acest mesaj a fost șters | Ai șters acest mesaj | Ați șters acest mesaj
Това съобщение беше изтрито | Изтрихте това съобщение
Ova je poruka izbrisana | Ova poruka je izbrisana | Izbrisali ste ovu poruku
Αυτό το μήνυμα διαγράφηκε | Διαγράψατε αυτό το μήνυμα
Bu mesaj silindi | Bu mesajı sildiniz | Bu mesajı sildin
Det här meddelandet har raderats | Detta meddelande har raderats | Meddelandet har raderats
Det här meddelandet raderades | Du raderade det här meddelandet | Du raderade detta meddelande
Denne besked blev slettet | Denne besked er slettet | Du slettede denne besked
Denne meldingen ble slettet | Denne meldingen er slettet | Du slettet denne meldingen
Tämä viesti poistettiin | Tämä viesti on poistettu | Poistit tämän viestin
Aquest missatge s'ha suprimit | S'ha suprimit aquest missatge | Has suprimit aquest missatge
Pesan ini telah dihapus | Pesan ini dihapus | Anda menghapus pesan ini
Anda telah menghapus pesan ini | Mesej ini telah dipadam | Anda memadam mesej ini
Tin nhắn này đã bị xóa | Tin nhắn này đã bị xoá | Bạn đã xóa tin nhắn này
Na-delete ang mensaheng ito | Ujumbe huu ulifutwa | ข้อความนี้ถูกลบแล้ว | คุณลบข้อความนี้แล้ว
تم حذف هذه الرسالة | لقد حذفت هذه الرسالة | حذفت هذه الرسالة | أنت حذفت هذه الرسالة
این پیام حذف شد | این پیام حذف شده است | شما این پیام را حذف کردید | یہ پیغام حذف کر دیا گیا
הודעה זו נמחקה | ההודעה הזו נמחקה | ההודעה נמחקה | מחקת את ההודעה הזו | מחקת הודעה זו
यह मैसेज डिलीट कर दिया गया है | यह मैसेज डिलीट कर दिया गया | आपने यह मैसेज डिलीट कर दिया है
यह संदेश हटा दिया गया था | यह संदेश हटा दिया गया है | यह संदेश मिटाया गया | आपने यह संदेश मिटाया
এই মেসেজটি মুছে ফেলা হয়েছে | এই বার্তাটি মুছে ফেলা হয়েছে
此消息已删除 | 这条消息已被删除 | 消息已删除 | 你删除了这条消息 | 您已删除此消息 | 你已删除此消息
此訊息已刪除 | 此訊息已被刪除 | 訊息已刪除 | 您已刪除此訊息 | 你已刪除此訊息
このメッセージは削除されました | このメッセージを削除しました | メッセージを削除しました
삭제된 메시지입니다 | 이 메시지는 삭제되었습니다 | 이 메시지를 삭제했습니다
"""
_CALLS = """
Missed voice call | Missed video call | Missed group voice call | Missed group video call
Verpasster Sprachanruf | Verpasster Videoanruf | Llamada perdida | Videollamada perdida
Llamada de voz perdida | Appel vocal manqué | Appel vidéo manqué | Chiamata vocale persa
Videochiamata persa | Chamada de voz perdida | Chamada de vídeo perdida | Ligação de voz perdida
Ligação de vídeo perdida | Gemiste spraakoproep | Gemiste video-oproep | Gemist spraakgesprek
Пропущенный аудиозвонок | Пропущенный видеозвонок | Cevapsız sesli arama | Cevapsız görüntülü arama
Nieodebrane połączenie głosowe | Nieodebrane połączenie wideo | Panggilan suara tak terjawab
Panggilan video tak terjawab | مكالمة صوتية فائتة | مكالمة فيديو فائتة | 未接語音通話 | 未接语音通话
"""
_WAITING = """
Waiting for this message | Waiting for this message. This may take a while
Warte auf diese Nachricht | Esperando este mensaje | Esperando el mensaje | En attente de ce message
Aguardando mensagem | Aguardando esta mensagem | In attesa del messaggio | Ожидание сообщения
"""
_UNSEEN_MEDIA = """
null | live location shared | view once message | Live-Standort wird geteilt | Live-Standort geteilt
ubicación en tiempo real compartida | localização em tempo real compartilhada
position en direct partagée | posizione in tempo reale condivisa | live locatie gedeeld
"""


def _phrases(*tables: str) -> frozenset[str]:
    return frozenset(
        phrase.strip().lower() for table in tables for phrase in re.split(r"[|\n]", table)
    ) - {""}


NOTICES = _phrases(_DELETED, _CALLS, _WAITING)
UNSEEN_MEDIA = _phrases(_UNSEEN_MEDIA)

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
OMITTED_WORDS = tuple(
    sorted(
        _phrases("""
omitted | weggelassen | ausgeschlossen | omitido | omitida | omitidos | omis | omise | absent
absente | retiré | retirée | omesso | omessa | omessi | ocultado | ocultada | oculto | oculta
weggelaten | отсутствует | пропущен | пропущено | pominięto | pominięty | dahil edilmedi
tidak disertakan | utelämnad | utelämnat | udeladt | utelatt | jätetty pois | הושמט | הושמטה
已略去 | 已忽略 | 省略
""")
    )
)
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

_MEDIA_WORDS = {
    AttachmentKind.OTHER: "sticker|figurinha|стикер|do[ck]ument|документ|conta[ct]t|kontakt",
    AttachmentKind.VOICE: (
        "audio|áudio|voice|vocal|voz|sprachnachricht|аудио|аудіо|ses|ljud|lyd|ääni|dźwięk"
        "|صوت|שמע|音訊|音频|語音|语音|音声|오디오"
    ),
    AttachmentKind.VIDEO: (
        "video|vídeo|vidéo|wideo|видео|відео|فيديو|סרטון|影片|视频|ビデオ|動画|동영상"
    ),
    AttachmentKind.PICTURE: (
        "image[nm]?|immagine|photo|foto|bild|billede|bilde|afbeelding|gif|изображение|зображення"
        "|фото|görüntü|gambar|zdjęcie|obraz|kuva|صورة|תמונה|圖片|图片|图像|照片|画像|이미지|사진"
    ),
}
MEDIA_WORD = "|".join(_MEDIA_WORDS.values())
# Latin words must start a word: "ses" is in "Medien ausgeschlossen" only by accident.
MEDIA_KINDS = tuple(
    (re.compile(f"(?<![a-z])(?:{words})", re.IGNORECASE), kind)
    for kind, words in _MEDIA_WORDS.items()
)
