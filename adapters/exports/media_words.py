"""What apps call a picture, a video or a voice note, in many languages."""

import re

from bot.transcript.chat import AttachmentKind

_MEDIA_WORDS = {
    AttachmentKind.UNKNOWN: "unknown message|unable to decrypt",
    AttachmentKind.OTHER: "sticker|figurinha|стикер|do[ck]ument|документ|conta[ct]t|kontakt",
    AttachmentKind.VOICE: (
        "audio|áudio|voice|vocal|voz|sprachnachricht|аудио|аудіо|ses|ljud|lyd|ääni|dźwięk"
        "|صوت|שמע|音訊|音频|語音|语音|音声|ボイス|오디오|음성"
    ),
    AttachmentKind.VIDEO: (
        "video|vídeo|vidéo|wideo|видео|відео|فيديو|סרטון|影片|视频|ビデオ|動画|동영상"
    ),
    AttachmentKind.PICTURE: (
        "image[nm]?|immagine|photo|foto|bild|billede|bilde|afbeelding|gif|изображение|зображення"
        "|album|фото|görüntü|gambar|zdjęcie|obraz|kuva|صورة|תמונה|圖片|图片|图像|照片|画像|写真|이미지|사진"
    ),
}
MEDIA_WORD = "|".join(_MEDIA_WORDS.values())
# Latin words must start a word: "ses" is in "Medien ausgeschlossen" only by accident.
MEDIA_KINDS = tuple(
    (re.compile(f"(?<![a-z])(?:{words})", re.IGNORECASE), kind)
    for kind, words in _MEDIA_WORDS.items()
)


def kind_named(words: str) -> AttachmentKind:
    kinds = (kind for pattern, kind in MEDIA_KINDS if pattern.search(words))
    return next(kinds, AttachmentKind.OTHER)
