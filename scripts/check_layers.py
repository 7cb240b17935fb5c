#!/usr/bin/env python3
"""Checks that nothing calls upward, by what each src/*/CMakeLists.txt says that its folder uses."""

import argparse
import graphlib
import json
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

INCLUDE = re.compile(r'^[ \t]*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)
# Characters are matched only so that '"' opens no string. In code, --name is a decrement.
PROSE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""", re.DOTALL
)
FLAG = re.compile(r"(?<![\w-])--[a-z{][-\w{}]*")


def sources(*folders):
    return sorted(p for folder in folders for p in folder.rglob("*") if p.suffix in (".h", ".cpp"))


def line_of(text, position):
    return text.count("\n", 0, position) + 1


class Project:
    def __init__(self, root):
        self.root, self.src, self.public = root, root / "src", root / "include"
        self.uses, self.owners = {}, defaultdict(list)
        for path in sorted(self.src.glob("*/CMakeLists.txt")):
            call = re.search(r"hannan_folder\((.*?)\)", re.sub("#.*", "", path.read_text()), re.S)
            lists = dict(re.findall(r"(USES|HEADERS)([^A-Z]*)", call[1] if call else ""))
            self.uses[path.parent.name] = lists.get("USES", "").split()
            for header in lists.get("HEADERS", "").split():
                self.owners[self.public / "hannan" / header].append(path.parent.name)

    def name(self, path):
        return path.relative_to(self.root)

    def folder_of(self, path):
        if path.is_relative_to(self.src):
            return path.relative_to(self.src).parts[0]
        return next(iter(self.owners.get(path, [])), None)

    def reach(self, folder):
        """The folder and all that it may call."""
        found = [folder]
        for user in found:
            found += [used for used in self.uses.get(user, []) if used not in found]
        return found

    def declaration_faults(self):
        for folder in sorted({self.folder_of(p) for p in sources(self.src)} - set(self.uses)):
            yield f"src/{folder} has no CMakeLists.txt to say what it uses"
        for folder, uses in self.uses.items():
            for used in sorted(set(uses) - set(self.uses)):
                yield f"src/{folder} uses {used}, which is not a folder"
        try:
            graphlib.TopologicalSorter(self.uses).prepare()
        except graphlib.CycleError as cycle:
            yield "USES has a cycle: " + " -> ".join(reversed(cycle.args[1]))
        for header in sorted({*sources(self.public), *self.owners}):
            owners = self.owners.get(header, [])
            if not header.exists():
                yield f"src/{owners[0]} lists {self.name(header)}, which does not exist"
            elif len(owners) != 1:
                yield f"{self.name(header)} needs one owner, and has {', '.join(owners) or 'none'}"

    def includes(self, path):
        """The project's own files that this one includes, each with a sentence that says so."""
        text = path.read_text()
        for match in INCLUDE.finditer(text):
            places = [(top / match[1]).resolve() for top in (path.parent, self.public, self.src)]
            for found in [place for place in places if place.is_file()][:1]:
                yield found, f"{self.name(path)}:{line_of(text, match.start())} includes {match[1]}"

    def include_faults(self):
        for path in sources(self.src, self.public):
            folder = self.folder_of(path)
            for found, sentence in self.includes(path):
                other = self.folder_of(found)
                if path.is_relative_to(self.public) and not found.is_relative_to(self.public):
                    yield f"{sentence}, which is not public"
                elif not found.is_relative_to(self.public) and not found.is_relative_to(self.src):
                    yield f"{sentence}, which is outside the library"
                elif folder and other and other not in self.reach(folder):
                    yield f"{sentence}, but {folder} does not use {other}"
        for front_end in self.root / "cli", self.root / "python":
            for path in sources(front_end):
                for found, sentence in self.includes(path):
                    if not (found.is_relative_to(self.public) or found.is_relative_to(front_end)):
                        yield f"{sentence}, which is not public"

    def flag_faults(self):
        for path in sources(self.src, self.public):
            text = path.read_text()
            for prose in PROSE.finditer(text):
                for flag in FLAG.finditer(text, *prose.span()):
                    line = line_of(text, flag.start())
                    yield f"{self.name(path)}:{line} names the flag {flag[0]}"

    def symbol_faults(self, build):
        """A declaration copied by hand needs no header, but the object file shows the call."""
        needs, definers = set(), defaultdict(set)
        # The build's own list leaves out the objects of files that have since been removed.
        for step in json.loads((build / "compile_commands.json").read_text()):
            words = shlex.split(step["command"])
            output = Path(step["directory"], words[words.index("-o") + 1])
            target = re.search(r"/src/(\w+)/CMakeFiles/hannan_\1\.dir/", str(output))
            if not target:
                continue
            table = subprocess.check_output(["nm", "--demangle", "-g", output], text=True)
            for kind, symbol in re.findall(r"^\w* +(\w) (.*)", table, re.MULTILINE):
                if kind == "U":
                    needs.add((target[1], symbol))
                # Any folder may hold a weak copy of another library's template.
                elif kind in "TDBR" or "hannan::" in symbol:
                    definers[symbol].add(target[1])
        if not definers:
            yield f"{build} has no objects of the library"
        for folder, symbol in sorted(needs):
            if definers[symbol] and definers[symbol].isdisjoint(self.reach(folder)):
                yield f"src/{folder} calls {symbol}, but does not use {min(definers[symbol])}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "build", nargs="?", type=Path, help="a build with compile_commands.json, to check its calls"
    )
    parser.add_argument("--root", type=Path, default=Path(__file__).parent.parent)
    arguments = parser.parse_args()
    if arguments.build and not (arguments.build / "compile_commands.json").is_file():
        parser.error(f"{arguments.build} has no compile_commands.json")
    project = Project(arguments.root.resolve())
    faults = [*project.declaration_faults(), *project.include_faults(), *project.flag_faults()]
    if arguments.build:
        faults += project.symbol_faults(arguments.build)
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
