import io

from django.core.management import call_command

from revision.accounts.models import User
from tests.revision.projects.conftest import get


def test_the_demo_is_analysed_with_no_worker_and_its_link_makes_its_owner(writer):
    call_command("demo", stdout=(output := io.StringIO()), stderr=io.StringIO())
    writer.post(output.getvalue().strip())
    [project] = get(writer, "projects")["results"]
    queue = get(writer, f"projects/{project['id']}/sentences")["results"]
    assert project["role"] == "owner" and User.objects.count() == 1
    assert queue[0]["is_flagged"] and not queue[-1]["is_flagged"]
    assert all(each["translations"][0]["text"] for each in queue)
