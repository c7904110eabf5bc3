"""Tells what kind of thing an attachment is."""

import posixpath
import re
from urllib.parse import unquote

from bot.transcript.chat import Attachment, AttachmentKind

_EXTENSIONS = {
    AttachmentKind.VOICE: "opus ogg oga m4a mp3 aac amr wav caf flac aiff",
    AttachmentKind.PICTURE: "jpg jpeg png gif webp heic heif avif bmp tif tiff",
    AttachmentKind.VIDEO: "mp4 mov webm mkv avi 3gp m4v",
}
_KIND_BY_EXTENSION = {
    extension: kind for kind, extensions in _EXTENSIONS.items() for extension in extensions.split()
}
_KIND_BY_MIME = {
    "audio": AttachmentKind.VOICE,
    "image": AttachmentKind.PICTURE,
    "video": AttachmentKind.VIDEO,
}
_STICKER = re.compile(r"(?:^|/)STK-|-STICKER-")


def kind_of(name: str = "", mime: str = "") -> AttachmentKind:
    if _STICKER.search(name):
        return AttachmentKind.OTHER
    extension = name.partition("?")[0].rpartition(".")[2].lower()
    by_mime = _KIND_BY_MIME.get(mime.partition("/")[0])
    return by_mime or _KIND_BY_EXTENSION.get(extension, AttachmentKind.OTHER)


def attachment(
    location: str, kind: AttachmentKind | None = None, *, encoded: bool = False
) -> Attachment:
    """Describe a file that an export points to. One on the web is counted but never fetched."""
    is_local = bool(location) and "://" not in location
    location = unquote(location) if encoded else location
    file = posixpath.normpath(location.replace("\\", "/")) if is_local else None
    return Attachment(kind or kind_of(location), file)
