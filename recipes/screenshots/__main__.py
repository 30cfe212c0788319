"""Take the manual's pictures again: `python -m recipes.screenshots HOME [--review FOLDER]`."""

import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from benchmarks import live_site, scratch_site
from recipes.screenshots import check_page, figures, study, team
from recipes.screenshots.visitors import PASSWORD, PATIENCE_MS, Site


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path, help="A data folder in which the encoder and the WordNet are installed.")
    parser.add_argument("--review", type=Path, help="Also save every step here, at a laptop's and a phone's width.")
    options = parser.parse_args()
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if chromium is None:
        sys.exit("Chromium is not on PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with TemporaryDirectory() as usual:  # what a first start fetches, but for the large engine
        for name in ("encoder", "lexicon"):
            if not (options.home / name).is_dir():
                sys.exit(f"{options.home} has no {name}. Run `orikaeshi install` first.")
            Path(usual, name).symlink_to((options.home / name).resolve())
        scratch_site.set_up(Path(usual))
    from revision.accounts.models import User

    User.objects.create_user("hana", password=PASSWORD, is_staff=True)
    with live_site.serving() as address:
        live_site.new_user(address, "operator").close()  # returns once the site is healthy
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
            hana = Site(browser, address, options.review).visitor()
            hana.sign_in("hana")
            for tutorial in (check_page, team, study, figures):
                tutorial.follow(hana)


main()
