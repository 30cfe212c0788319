"""The few subtrees that decide the underlines, when the measure has already said which words it blames."""

from detection.flagging import cause_of, phrases_of
from detection.inquiry import Inquiry
from detection.syntax.tree import Subtree, Tree, members


def next_around_findings(inquiry: Inquiry, threshold: float) -> list[Subtree]:
    """First each blamed phrase alone, and the sentence without them. Then pairs, for a word that passed alone."""
    tree, findings = inquiry.whole.tree, inquiry.whole.findings
    blamed = [phrases_of(finding, tree) for finding in findings]
    alone = {1 << number for phrases in blamed for number in members(phrases)}
    wanted = alone.union(_pieces(tree, tree.whole ^ sum(alone)))
    if wanted.issubset(inquiry.trips):
        pairs = [1 << head | 1 << child for head, children in enumerate(tree.children) for child in children]
        for finding, phrases in zip(findings, blamed, strict=True):
            if phrases and cause_of(finding, inquiry, threshold) != phrases:
                wanted.update(pair for pair in pairs if pair & phrases == phrases)
    return sorted(wanted.difference(inquiry.trips))


def _pieces(tree: Tree, phrases: Subtree) -> list[Subtree]:
    """The subtrees that these phrases fall into."""
    topped_by: dict[int, Subtree] = {}
    for number in members(phrases):
        topped_by[number] = 1 << number | sum(topped_by.pop(child, 0) for child in tree.children[number])
    return list(topped_by.values())
