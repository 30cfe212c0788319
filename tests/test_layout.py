"""import-linter cannot see templates, so this holds them to the same layers."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
APP_OF_FOLDER = {"check": "checks", "compare": "checks"}


def test_a_template_uses_nothing_of_an_app_that_is_built_on_its_own():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    [layers] = [each["layers"] for each in contracts if each["name"] == "Apps build on one another"]
    depths = {app: depth for depth, layer in enumerate(layers) for app in re.findall(r"revision\.(\w+)", layer)}
    owners = {path.stem: path.parent.parent.name for path in ROOT.glob("revision/*/templatetags/*.py")}
    uses = set()
    for path in ROOT.glob("templates/*/**/*.html"):
        folder, text = path.relative_to(ROOT).parts[1], path.read_text("utf-8")
        included = re.findall(r'{% (?:include|extends) "(\w+)/', text)
        loaded = [owners[name] for name in " ".join(re.findall(r"{% load (.*?) %}", text)).split() if name in owners]
        uses |= {tuple(APP_OF_FOLDER.get(each, each) for each in (folder, used)) for used in included + loaded}
    assert ("projects", "checks") in uses
    assert {(app, used) for app, used in uses if app != used and depths[used] <= depths[app]} == set()
