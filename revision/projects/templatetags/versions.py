"""What a sentence's page shows of its document's earlier version."""

from django import template

from revision.projects.documents import versions

register = template.Library()
register.simple_tag(versions.earlier_of)
