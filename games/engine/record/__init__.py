"""The game record: written in one exact form, and read as people save and type it."""

from games.engine.record.decoding import decode_text
from games.engine.record.model import MAX_RECORD_BYTES, Record
from games.engine.record.reading import read_record
from games.engine.record.writing import write_record

__all__ = ["MAX_RECORD_BYTES", "Record", "decode_text", "read_record", "write_record"]
