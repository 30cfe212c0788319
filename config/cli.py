"""The `orikaeshi` command, which `manage.py` also runs."""

import atexit
import gc
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from revision.permissions import keep_files_private

SUMMARY = """\
usage: orikaeshi COMMAND [options]

  serve      Start the web server and its workers
  analyze    Find the parts of a text that its translation will get wrong
  lint       Check documents in a repository, with a line for each problem
  translate  Translate lines or table rows
  evaluate   Score several systems' translations side by side
  tm_import  Import a TMX file; also tm_search, tm_export and other tm_ commands
  results    Print or export a study's results
  dashboard  Print or export acceptability across projects
  install    Get the large engine, the encoder, a parser or a thesaurus
  train      Build an engine from parallel text
  demo       Make a sample project
  invite     Print a link that creates one account
  token      Print a new API token for an account
  worker     Start a further worker
  backup     Save everything in one file; `restore` brings it back

`orikaeshi COMMAND --help` describes one; `orikaeshi help` lists Django's commands too."""


def main() -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]  # whatever the locale: results are Japanese
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(SUMMARY)
        return
    keep_files_private()
    atexit.register(gc.freeze)  # or Python would search all the loaded models for garbage as it exits
    try:
        settings.INSTALLED_APPS  # noqa: B018 - loads the settings, whose faults Django would otherwise hide
    except (ImproperlyConfigured, OSError) as error:
        sys.exit(f"orikaeshi: {error}")
    execute_from_command_line()


if __name__ == "__main__":
    main()
