"""However a log reaches us, its figures are the same; however it is cut, no pause is invented."""

import bz2
import gzip
import io
import json
import lzma
import re
import tarfile
import tempfile
import zipfile
from functools import cache, partial
from itertools import pairwise, permutations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xopen import xopen

import advisor
from advisor.model.errors import InputError
from advisor.readers import read_runs
from advisor.sources import discover, streams
from tests.optional import draws
from tests.support import analyze_text, recording, text_of

UNIFIED = [
    f"formats/{name}-standard"
    for name in ("g1-jdk21", "cms-jdk11", "serial-jdk11", "zgc-jdk25", "shenandoah-jdk17")
]
LEGACY = [
    "formats/g1-jdk8-standard",
    "formats/cms-jdk8-standard",
    "formats/parallel-jdk8-terse",
    "formats/cms-jdk8-detailed",
]
LOGS = st.sampled_from(UNIFIED + LEGACY)
seeded = settings(max_examples=draws(40))


@cache
def clean(name):
    return text_of(recording(name))


def runs_of(files):
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content if isinstance(content, bytes) else content.encode())
        with discover([folder]) as found:
            return read_runs(found.sources)[0]


def figures(files):
    (run,) = runs_of(files)
    columns = (
        run.pauses.duration,
        run.pauses.kind,
        run.pauses.marks,
        run.pauses.before,
        run.pauses.young_after,
        run.pauses.user,
    )
    return (
        run.collector,
        len(run.unread),
        [np.nan_to_num(column, nan=-1).tolist() for column in columns],
    )


@cache
def expected(name):
    return figures({"gc.log": clean(name)})


def each_line(template):
    return lambda text: "".join(template.format(line) for line in text.splitlines())


def cri_in_parts(text):
    stamp = "2027-01-02T10:00:00.123456789Z stdout"
    return "".join(f"{stamp} P {line[:45]}\n{stamp} F {line[45:]}\n" for line in text.splitlines())


def docker(text):
    records = (
        {"log": f"{line}\n", "stream": "stdout", "time": "2027-01-02T10:00:00.1Z"}
        for line in text.splitlines()
    )
    return "".join(
        json.dumps(record, separators=(",", ":")).replace(">", "\\u003e") + "\n" for record in records
    )


WRAPPERS = {
    "none": str,
    "cri": each_line("2027-01-02T10:00:00.123456789Z stdout F {}\n"),
    "cri in parts": cri_in_parts,
    "docker": docker,
    "journald": each_line("Jan 02 10:00:00 app-1 java[4182]: {}\n"),
    "kubectl": each_line("[pod/shop-7d4b9/app] 2027-01-02T10:00:00.123456789Z {}\n"),
    "compose": each_line("shop-1  | {}\n"),
    "quoted in a ticket": lambda text: "".join(f"> {line.strip()}\n" for line in text.splitlines()),
}
EDITS = {
    "none": str,
    "chatter": each_line(
        "{}\nWARN [watchdog] slow reply, suspect Full GC or Pause Young, waited 950.000ms\n"
    ),
    "decimal commas": lambda text: re.sub(r"(?<=\d)\.(?=\d+(?:s| secs|ms| ms| sys|, real|: ))", ",", text),
    "newest first": lambda text: "\n".join(reversed(text.splitlines())) + "\n",
    "NUL hole": lambda text: "\0" * 5000 + text,
}
ENCODINGS = {
    "utf-8": str.encode,
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
}


def zstd(data):
    with tempfile.TemporaryDirectory() as folder:
        with xopen(f"{folder}/a.zst", "wb", threads=0) as file:
            file.write(data)
        return Path(folder, "a.zst").read_bytes()


def zipped(data):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("logs/gc.log", data)
    return buffer.getvalue()


def tarred(data):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz", compresslevel=1) as archive:
        entry = tarfile.TarInfo("../logs/gc.log")
        entry.size = len(data)
        archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


PACKINGS = {
    "none": bytes,
    "gzip": partial(gzip.compress, compresslevel=1),
    "bzip2": partial(bz2.compress, compresslevel=1),
    "xz": partial(lzma.compress, preset=0),
    "zstd": zstd,
    "zip": zipped,
    "tar.gz": tarred,
    "gzip in zip": lambda data: zipped(gzip.compress(data, 1)),
}


@settings(seeded, max_examples=draws(150))
@given(LOGS, *(st.sampled_from(list(ways)) for ways in (EDITS, WRAPPERS, ENCODINGS, PACKINGS)))
def test_wrapping_encoding_and_packing(name, edit, wrapper, encoding, packing):
    # A hole is made by the file system, after the container's runtime has written its lines.
    steps = [EDITS[edit], WRAPPERS[wrapper]][:: -1 if edit == "NUL hole" else 1]
    content = PACKINGS[packing](ENCODINGS[encoding](steps[1](steps[0](clean(name)))))
    assert figures({"download": content}) == expected(name)


@seeded
@given(LOGS, st.sampled_from(["none", "docker", "cri in parts"]), st.integers(500, 20_000))
def test_block_size(name, wrapper, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(streams, "CHUNK_BYTES", size)
        patch.setattr("advisor.readers.gclog.scan.BLOCK_BYTES", size)
        assert figures({"gc.log": WRAPPERS[wrapper](clean(name))}) == expected(name)


def rotated(name, numbers, jitter):
    lines = clean(name).splitlines(keepends=True)
    records = [
        at
        for at, line in enumerate(lines)
        if re.search(
            r": \[(Full )?GC (pause|\(All)|start *\] GC\(\d+\) Pause|GC\(\d+\) M\w+ Collection \([\w ]+\)$",
            line,
        )
    ]
    cuts = [
        0,
        *(records[len(records) * (10 * part + nudge) // 45] for part, nudge in enumerate(jitter, 1)),
        None,
    ]
    return {
        f"gc.log.{number}": "".join(lines[start:end])
        for number, (start, end) in zip(numbers, pairwise(cuts), strict=True)
    }


@seeded
@given(LOGS, st.permutations(range(4)), st.lists(st.integers(0, 9), min_size=3, max_size=3))
def test_rotation(name, numbers, jitter):
    assert figures(rotated(name, numbers, jitter)) == expected(name)


@pytest.mark.parametrize("numbers", list(permutations((1, 2, 3))))
@pytest.mark.parametrize("name", UNIFIED + LEGACY)
def test_rotated_files_concatenated_in_any_order(name, numbers):
    files = rotated(name, (0, *numbers), (3, 7, 5))
    assert figures({"all.log": "".join(files[file] for file in sorted(files))}) == expected(name)


@pytest.mark.parametrize("numbers", list(permutations(range(4))))
@pytest.mark.parametrize(
    ("name", "jitter"),
    [(UNIFIED[1], (0, 0, 0)), (UNIFIED[3], (0, 0, 0)), (UNIFIED[1], (1, 4, 9))],
    ids=["CMS, within a millisecond", "ZGC, within a millisecond", "inside a failed promotion"],
)
def test_concatenated_files_that_were_rotated_at_a_bad_moment(name, jitter, numbers):
    files = rotated(name, numbers, jitter)
    assert figures({"all.log": "".join(files[file] for file in sorted(files))}) == expected(name)


@seeded
@given(
    st.sampled_from(UNIFIED), st.permutations(range(4)), st.lists(st.floats(0, 0.8), min_size=3, max_size=3)
)
def test_concatenated_files_that_were_rotated_at_any_line(name, numbers, shares):
    lines = clean(name).splitlines(keepends=True)
    cuts = [0, *(int(len(lines) * (part + share) / 4.5) for part, share in enumerate(shares, 1)), None]
    parts = ["".join(lines[start:end]) for start, end in pairwise(cuts)]
    assert figures({"all.log": "".join(parts[number] for number in numbers)}) == expected(name)


DECORATORS = ["{date}", "{date}", "{seconds}s", "1798872{millis:06d}ms", "{millis}ms", "{millis}000000ns"]
DECORATORS += ["shop", "4182", "4190", "{level}", "{tags}"]


@seeded
@given(st.sampled_from(UNIFIED), st.sets(st.integers(0, len(DECORATORS) - 1)))
def test_decorators(name, chosen):
    def redecorated(old):
        values = old.groupdict() | {"millis": round(float(old["seconds"]) * 1000)}
        return "".join(f"[{DECORATORS[index].format(**values)}]" for index in sorted(chosen)) + " " * bool(
            chosen
        )

    usual = r"(?m)^\[(?P<date>[^]]+)\]\[(?P<seconds>[\d.]+)s\]\[(?P<level>[^]]+)\]\[(?P<tags>[^]]+)\] ?"
    assert figures({"gc.log": re.sub(usual, redecorated, clean(name))}) == expected(name)


@settings(seeded, max_examples=draws(150))
@given(LOGS, st.floats(0, 1), st.floats(0, 1))
def test_a_cut_invents_no_pause(name, one, other):
    data = clean(name).encode()
    start, end = sorted(int(share * len(data)) for share in (one, other))
    with tempfile.TemporaryDirectory() as folder:
        try:
            report = analyze_text(Path(folder), data[start:end])
        except InputError as error:
            assert "not a GC log" in str(error)
            return
        assert advisor.render(report, "markdown")
    (run,) = runs_of({"gc.log": data[start:end]})
    whole, found = expected(name)[2][0], run.pauses.duration.tolist()
    # Cut inside a pause that holds another, the inner one is all that the log states.
    inner = found[1:-1]
    assert any(whole[at : at + len(inner)] == inner for at in range(len(whole) + 1))
    stated = {float(figure) for figure in re.findall(r"Pause .* (\d+\.\d+)ms", clean(name))}
    assert all(seconds in whole or round(seconds * 1000, 3) in stated for seconds in found)


@pytest.mark.parametrize("name", [UNIFIED[0], LEGACY[1]])
def test_a_copy_and_an_earlier_capture_count_once(name):
    text = clean(name)
    middle, late = (text.index("\n", len(text) * part // 3) + 1 for part in (1, 2))
    files = {
        "a.log": text[:late],
        "b.log.gz": gzip.compress(text.encode()),
        "c.log": text,
        "d.log": text[middle:],
    }
    assert figures(files) == expected(name)
