"""The geometry of the dependency picture: a row for each phrase, and a bracket from each to its head."""

from dataclasses import dataclass

from detection.analysis import Part, SubtreeTable
from detection.verdicts import Verdict

ROW, BOX, LANE, CHARACTER = 38, 30, 14, 16
MARGIN, SCORE_WIDTH = 4, 76
MOST_CHARACTERS = 16


@dataclass(frozen=True)
class Node:
    text: str
    y: int
    score: float
    verdict: Verdict
    link: str  # an SVG path to its head
    link_is_cut: bool  # its head is in another part of the cover


@dataclass(frozen=True)
class Diagram:
    nodes: list[Node]
    box_x: int
    box_width: int
    width: int
    height: int


def draw(table: SubtreeTable, cover: list[Part]) -> Diagram:
    tree = table["tree"]
    part_of = {number: part for part in cover for number in part["phrases"]}
    # Links to one head share a lane, which lies outside the lanes of the links that they enclose.
    lane_of: dict[int, int] = {}
    for shared in sorted({node["head"] for node in tree if node["head"] is not None}):
        first = next(number for number, node in enumerate(tree) if node["head"] == shared)
        lane_of[shared] = 1 + max((lane for inner, lane in lane_of.items() if inner > first), default=0)
    box_x = MARGIN + LANE * (max(lane_of.values(), default=0) + 1)

    nodes = []
    for number, node in enumerate(tree):
        text, head, score = node["text"].strip(), node["head"], part_of[number]["score"]
        y = MARGIN + number * ROW
        link = ""
        if head is not None:
            link = f"M{box_x} {y + 21}H{box_x - LANE * lane_of[head] - 6}V{MARGIN + head * ROW + 9}H{box_x - 2}"
        nodes.append(
            Node(
                text=text if len(text) <= MOST_CHARACTERS else text[: MOST_CHARACTERS - 1] + "…",
                y=y,
                score=score,
                verdict=node["verdict"],
                link=link,
                link_is_cut=head is not None and part_of[head] is not part_of[number],
            )
        )
    box_width = CHARACTER * max(len(node.text) for node in nodes) + SCORE_WIDTH
    return Diagram(nodes, box_x, box_width, box_x + box_width + MARGIN, 2 * MARGIN + ROW * (len(tree) - 1) + BOX)
