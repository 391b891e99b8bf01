"""Container logs and exports that escape a line or cut it in parts. Line numbers stay as they are."""

import re

import msgspec

_PART = re.compile(rb"(\S+ (std(?:out|err)) )([PF])(?: (.*))?", re.DOTALL)
_DOCKER_PART_BYTES = 16 << 10
_SAMPLE_BYTES = 40_000  # two of the runtime's longest records, since the first may be cut
_QUOTED_CSV_ROW = re.compile(rb'\n(?:[^"\n]*,)?".*')
_ESCAPE = re.compile(rb'\\(?=[\[\]"])')


class _DockerRecord(msgspec.Struct):
    log: str
    stream: str = "stdout"
    time: str = "-"


_decode_docker = msgspec.json.Decoder(_DockerRecord).decode


def unwrap(block: bytes) -> bytes:
    """`block` holds whole lines, each ended by a line feed."""
    if b'"log":' in block[:_SAMPLE_BYTES]:
        block = "".join(map(_docker_as_cri, block[:-1].split(b"\n"))).encode(errors="replace")
    if b" std" in block[:_SAMPLE_BYTES] and (b" stdout P " in block or b" stderr P " in block):
        block = _join_parts(block)
    return _unescape(block)


def ends_inside_a_line(block: bytes) -> bool:
    """Whether the last record is a part, whose rest is still to come."""
    last = block[block.rfind(b"\n", 0, -1) + 1 :]
    part = _PART.match(_docker_as_cri(last).encode() if last.startswith(b"{") else last)
    return part is not None and part[3] == b"P"


def _docker_as_cri(line: bytes) -> str:
    try:
        record = _decode_docker(line)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return line.decode(errors="replace") + "\n"
    # Log shippers strip the line feed, so only a record of the size that Docker cuts at can be a part.
    is_part = not record.log.endswith("\n") and len(record.log.encode()) >= _DOCKER_PART_BYTES
    flag = "P" if is_part else "F"
    return f"{record.time} {record.stream} {flag} {' '.join(record.log.splitlines())}\n"


def _unescape(block: bytes) -> bytes:
    """Jira escapes brackets; JSON and CSV exports escape quotes."""
    if b"\\" in block:
        block = _ESCAPE.sub(b"", block)
    sample = block[:_SAMPLE_BYTES]
    if b'"' in sample and (b',"' in sample or b'\n"' in sample) and b'""' in block:
        block = _QUOTED_CSV_ROW.sub(lambda row: row[0].replace(b'""', b'"'), b"\n" + block)[1:]
    return block


def _join_parts(block: bytes) -> bytes:
    """A cut line is put together where its first part stood; the other parts leave blank lines."""
    lines = block.split(b"\n")
    waiting: dict[bytes, tuple[int, list[bytes]]] = {}
    for number, line in enumerate(lines):
        part = _PART.match(line)
        if not part or (part[3] == b"F" and part[2] not in waiting):
            continue
        first, parts = waiting.setdefault(part[2], (number, [part[1], b"F "]))
        parts.append(part[4] or b"")
        lines[number] = b""
        if part[3] == b"F":
            lines[first] = b"".join(waiting.pop(part[2])[1])
    for first, parts in waiting.values():
        lines[first] = b"".join(parts)
    return b"\n".join(lines)
