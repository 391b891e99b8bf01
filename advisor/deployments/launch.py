"""From a container to the JVM that it starts. This is where private text is dropped."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from advisor.deployments import images
from advisor.deployments.container import BUDGETS, Container, Value, jvm_bytes
from advisor.flags import Options, read_options
from advisor.flags.option import MASK, Problem
from advisor.flags.read.shell import RANKS, VARIABLE
from advisor.flags.read.words import JAVA
from advisor.flags.values import size_text
from advisor.model.deployment import Deployment, Stated
from advisor.model.units import MIB

HOLDS_OPTIONS = re.compile(r"""(?:^|[\s"'=:])-X(?:X:|m[sxn]|ss|log|gc)""")
OPTIONS_NAME = re.compile(
    r"(?i)(?=[a-z][\w.-]{0,39}$).*(java|jvm|jdk|heap|catalina|gc).*(opts?|options?|flags|args|arguments)(_\w+)?"
)
# Under such a name stand an application's arguments too.
STARTS_AS_OPTIONS = re.compile(r"\s*(-[XD]|--add-|-server|-javaagent|\$|\Z)")
HEAP_NAME = re.compile(r"(?i)(?!.*(min|init|new|direct|off))[a-z_]{0,20}(max_?heap(_?size)?|heap_?size|xmx)")
_BUILD_TOOLS = ("MAVEN_OPTS", "GRADLE_OPTS", "SBT_OPTS", "ANT_OPTS")
_WITH_DEFAULT = re.compile(r"\$\{(\w+):?-([^{}]*)\}")
_SHELL_SWITCH = re.compile(r"-[a-z]{0,4}c[a-z]{0,3}")
_WRAPPERS = re.compile(r"(.*/)?(tini|dumb-init|env|exec)|--|-[gs]")

_ELSEWHERE = "Its value comes from outside the file, such as a Secret."
_NOT_PASSED = (
    "The JVM does not read this variable, and the command does not pass it on. Name it JAVA_TOOL_OPTIONS."
)
_NO_SHELL = "No shell expands it, so java takes it for the main class. Set JAVA_TOOL_OPTIONS instead."
_OPEN = "Variables that the deployment does not state may give the JVM further options."


class Launch(NamedTuple):
    options: Options
    jdk: int | None
    cpus: int | None
    memory: int | None
    deployment: Deployment
    notes: list[str]
    workload: str
    container: str
    max_pause: float | None
    min_throughput: float | None


def shown_name(name: str, otherwise: str) -> str:
    """Any other name may be private."""
    is_known = (
        OPTIONS_NAME.fullmatch(name) or HEAP_NAME.fullmatch(name) or re.fullmatch("[A-Z_]{1,30}_OPTS", name)
    )
    return name if is_known else otherwise


def with_defaults(text: str, known: dict[str, str]) -> str:
    """Resolves `${NAME:-default}`."""
    return _WITH_DEFAULT.sub(lambda found: known.get(found[1]) or found[2], text)


def runs_jvm(container: Container) -> bool:
    command = _Command(container)
    has_options = container.options or container.heap or any(_option_variables(container))
    return bool(has_options or command.bears_on_jvm or images.holds_jvm(container.image))


def launch_of(container: Container) -> Launch:
    command = _Command(container)
    problems, passed = list(container.problems), list(container.options)
    for name, value in _option_variables(container):
        shown = shown_name(name, "a variable")
        if command.starts_java and name not in RANKS and name not in command.variables:
            is_lost = value and HOLDS_OPTIONS.search(value.text)
            problems += [Problem("ineffective", shown, _NOT_PASSED)] if is_lost else []
        elif value is None:
            problems.append(Problem("unreadable", shown, _ELSEWHERE))
        elif name not in command.variables:
            passed.append(value)
    problems += [Problem("rejected", word, _NO_SHELL) for word in command.unexpanded]
    heap = container.heap or (None if command.starts_java else _heap_variable(container))
    heap_bytes = jvm_bytes(heap.text.strip()) if heap else None
    texts = [f"-Xmx{size_text(heap_bytes)}"] if heap_bytes and heap_bytes >= MIB else []
    if heap and not texts:
        problems.append(
            Problem("unreadable", heap.setting, "It sets the heap, to a size that is not stated.")
        )
    texts += [*map(_as_text, passed), command.text]

    is_open = container.imports_variables or command.is_open
    is_partial = is_open or any(problem.kind == "unreadable" for problem in problems)
    options = sum(
        map(read_options, filter(None, texts)), Options(notes=tuple(problems), is_partial=is_partial)
    )
    if container.limit_on_top_of_heap and heap_bytes:
        memory: int | None = heap_bytes + container.limit_on_top_of_heap
    else:
        memory = container.limit_bytes
    variables = list(filter(None, container.variables.values()))
    used = [value for name in command.variables if (value := container.variables.get(name))]
    places = _places(options, [*command.words, *used, *reversed(passed), *variables])
    places |= _places_of_problems(problems, [*command.words, *variables])
    heap_place = heap.stated(heap.text.strip()) if heap and heap_bytes else None
    is_heap_setting = heap_place and not any(text.startswith("-Xmx") for text in places)
    homes = [place for place in places.values() if place.quote.text.count("-X")]
    deployment = Deployment(
        name=f"{container.page.name}:{container.line}",
        options=places,
        home=str(homes[-1]) if homes else container.home,
        heap=heap_place if is_heap_setting or container.limit_on_top_of_heap else None,
        limit=container.memory.stated(container.memory.text.strip()) if memory and container.memory else None,
        size_style=container.size_style,
        limit_follows_heap=bool(container.limit_on_top_of_heap),
        kill=container.kill,
    )
    jdk = next(filter(None, map(images.jdk_of, container.image.split())), None)
    options = replace(options, items=tuple(replace(each, origin="deployment") for each in options.items))
    notes, names = [_OPEN] if is_open else [], (container.workload, container.name)
    max_pause, min_throughput = map(container.budget, BUDGETS)
    return Launch(
        options, jdk, container.cpu_count, memory, deployment, notes, *names, max_pause, min_throughput
    )


def _option_variables(container: Container) -> Iterator[tuple[str, Value | None]]:
    """Without those that another one takes in whole, and those of a build tool."""
    found = {
        name: value
        for name, value in container.variables.items()
        if name not in _BUILD_TOOLS
        and (
            name in RANKS
            or (OPTIONS_NAME.fullmatch(name) and (value is None or STARTS_AS_OPTIONS.match(value.text)))
            or (value and HOLDS_OPTIONS.search(value.text))
        )
    }
    texts = [value.text for value in found.values() if value]
    for name, value in found.items():
        is_taken_in = value and any(value.text in other and value.text != other for other in texts)
        if name in RANKS or not is_taken_in:
            yield name, value


def _heap_variable(container: Container) -> Value | None:
    """Such as MAX_HEAP_SIZE, of which a start script makes -Xmx."""
    return next(
        (value for name, value in container.variables.items() if value and HEAP_NAME.fullmatch(name)), None
    )


def _as_text(value: Value) -> str:
    if value.setting in RANKS:
        return f"{value.setting}={shlex.quote(' '.join(value.text.split()))}" if value.text.strip() else ""
    return value.text


def _places(options: Options, values: list[Value]) -> dict[str, Stated]:
    """Each option in the first of these values that has it."""
    written = {
        option.text: option.text.partition(MASK)[0] for option in options.items if option.topic != "private"
    }
    written |= {
        each.text: each.text.partition(MASK)[0] for each in options.items if each.text.startswith("-XX:")
    }
    places = {}
    for text, part in written.items():
        # The value of an option may come from a variable, so that only its name stands on the line.
        for sought in (part, re.split(r"(?<==)|(?=\d)", part)[0]):
            value = next((value for value in values if part in value.text and value.line_with(sought)), None)
            if value and text not in places:
                places[text] = value.stated(sought, *written.values())
    return places


def _places_of_problems(problems: list[Problem], values: list[Value]) -> dict[str, Stated]:
    return {
        problem.option: value.stated(problem.option)
        for problem in problems
        for value in values
        if problem.option in (value.setting, value.text)
    }


class _Command:
    """What the container runs, as text for the reader of options."""

    def __init__(self, container: Container) -> None:
        self.words = [*(container.entrypoint or ()), *(container.arguments or ())]
        self.variables: list[str] = []  # that its shell expands
        self.unexpanded: list[str] = []
        self.is_open = False
        words = [word.text for word in self.words]
        while words and _WRAPPERS.fullmatch(words[0]):
            del words[0]
        at = next((at for at, word in enumerate(words[:3]) if _SHELL_SWITCH.fullmatch(word)), None)
        is_script = at is not None and bool(words[at + 1 :]) and not JAVA.fullmatch(words[0])
        own = words[(at or 0) + 1].split() if is_script else words
        self.starts_java = any(map(JAVA.fullmatch, own if is_script else own[:1]))
        self.bears_on_jvm = any(map(JAVA.fullmatch, own)) or any(map(HOLDS_OPTIONS.search, own))
        if not self.bears_on_jvm:
            self.text = ""
        elif is_script:
            self.text = self._script(words[(at or 0) + 1], container)
        else:
            launcher = words[: words.index("-jar")] if "-jar" in words else words
            self.unexpanded = [word for word in launcher if self.starts_java and _is_options_variable(word)]
            self.text = shlex.join(word for word in words if word not in self.unexpanded)

    def _script(self, script: str, container: Container) -> str:
        """After the assignments of the variables that it uses."""
        known = {name: value.text for name, value in container.variables.items() if value}
        self.variables = [name for name, _ in _WITH_DEFAULT.findall(script) if name in known]
        script = with_defaults(script, known)
        assignments = []
        for found in VARIABLE.finditer(script):
            name = found[1] or found[2] or found[3]
            # A variable that nothing sets is empty, unless the image or whoever runs it sets it.
            is_unset = name not in container.variables and _is_options_variable(found[0])
            self.is_open |= is_unset
            if name in known or is_unset:
                self.variables.append(name)
                assignments.append(f"{name}={shlex.quote(' '.join(known.get(name, '').split()))}")
        return "\n".join([*dict.fromkeys(assignments), script])


def _is_options_variable(word: str) -> bool:
    found = VARIABLE.fullmatch(word)
    return bool(found and OPTIONS_NAME.fullmatch(found[1] or found[2] or found[3]))
