"""Small Word and PowerPoint files, put together from pieces of XML."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

OFFICE = "http://schemas.openxmlformats.org"
TYPE = "application/vnd.openxmlformats-officedocument"
PREFIXES = {
    "w": f"{OFFICE}/wordprocessingml/2006/main",
    "wp": f"{OFFICE}/drawingml/2006/wordprocessingDrawing",
    "a": f"{OFFICE}/drawingml/2006/main",
    "c": f"{OFFICE}/drawingml/2006/chart",
    "p": f"{OFFICE}/presentationml/2006/main",
    "r": f"{OFFICE}/officeDocument/2006/relationships",
    "mc": f"{OFFICE}/markup-compatibility/2006",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "v": "urn:schemas-microsoft-com:vml",
}
XMLNS = " ".join(f'xmlns:{prefix}="{address}"' for prefix, address in PREFIXES.items())
WORD_ROOTS = {"header": "w:hdr", "chart": "c:chartSpace", "diagramData": "data", "diagramDrawing": "drawing"}


def package(parts):
    """Each part is its root's tag, its content, its type, and its links as {id: (kind, target)}. The first is main."""

    def links(found):
        listed = "".join(
            f'<Relationship Id="{key}" Type="{PREFIXES["r"]}/{kind}" Target="{target}"'
            + (' TargetMode="External"/>' if kind == "hyperlink" else "/>")
            for key, (kind, target) in found.items()
        )
        return f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{listed}</Relationships>'

    types = "".join(
        f'<Override PartName="/{name}" ContentType="{TYPE}.{part[2]}+xml"/>' for name, part in parts.items()
    )
    types += '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", f'<Types xmlns="{OFFICE}/package/2006/content-types">{types}</Types>')
        archive.writestr("_rels/.rels", links({"main": ("officeDocument", next(iter(parts)))}))
        for name, (root, content, _, own) in parts.items():
            archive.writestr(name, f"<{root} {XMLNS}>{content}</{root}>")
            if own:
                archive.writestr("{0}/_rels/{2}.rels".format(*name.rpartition("/")), links(own))
    return file.getvalue()


def docx(body, **others):
    """The other parts are named by their kinds, such as `footnotes`."""
    links = {kind: (kind, f"{kind}.xml") for kind in others} | {"web": ("hyperlink", "https://a.example/")}
    parts = {"word/document.xml": ("w:document", f"<w:body>{body}</w:body>", "wordprocessingml.document.main", links)}
    for kind, content in others.items():
        parts[f"word/{kind}.xml"] = (WORD_ROOTS.get(kind, f"w:{kind}"), content, f"wordprocessingml.{kind}", {})
    return package(parts)


def run(text, properties=""):
    """Text that starts with `<` is the run's XML."""
    content = text if text.startswith("<") else f'<w:t xml:space="preserve">{text}</w:t>'
    return f"<w:r><w:rPr>{properties}</w:rPr>{content}</w:r>"


def paragraph(*content, properties=""):
    pieces = (each if each.startswith("<") else run(each) for each in content)
    return f"<w:p><w:pPr>{properties}</w:pPr>{''.join(pieces)}</w:p>"


def field(code, shown=""):
    begin, separate, end = (run(f'<w:fldChar w:fldCharType="{step}"/>') for step in ("begin", "separate", "end"))
    return begin + run(f"<w:instrText>{code}</w:instrText>") + (shown and separate + run(shown)) + end


def text_box(text):
    inner = f"<w:txbxContent>{paragraph(text)}</w:txbxContent>"
    shape = (
        f'<wps:wsp><wps:spPr><a:prstGeom prst="rect"/></wps:spPr><wps:txbx>{inner}</wps:txbx><wps:bodyPr/></wps:wsp>'
    )
    drawing = (
        '<w:drawing><wp:anchor><wp:extent cx="2000000" cy="500000"/><wp:wrapTopAndBottom/>'
        '<wp:docPr id="1" name="box" descr="枠の説明"/>'
        f'<a:graphic><a:graphicData uri="{PREFIXES["wps"]}">{shape}</a:graphicData></a:graphic></wp:anchor></w:drawing>'
    )
    older = f'<w:pict><v:shape alt="枠の説明"><v:textbox>{inner}</v:textbox></v:shape></w:pict>'
    both = f'<mc:Choice Requires="wps">{drawing}</mc:Choice><mc:Fallback>{older}</mc:Fallback>'
    return run(f"<mc:AlternateContent>{both}</mc:AlternateContent>")


def drawn(*runs):
    """A DrawingML paragraph. Text that starts with `<` is its XML."""
    pieces = (each if each.startswith("<") else f'<a:r><a:rPr lang="ja-JP"/><a:t>{each}</a:t></a:r>' for each in runs)
    return f'<a:p>{"".join(pieces)}<a:endParaRPr lang="ja-JP"/></a:p>'


def shape(*paragraphs, placeholder="", description=""):
    kind = placeholder and f'<p:ph type="{placeholder}"/>'
    names = f'<p:nvSpPr><p:cNvPr id="2" name="s" descr="{description}"/><p:cNvSpPr/><p:nvPr>{kind}</p:nvPr></p:nvSpPr>'
    return f"<p:sp>{names}<p:spPr/><p:txBody><a:bodyPr/>{''.join(paragraphs)}</p:txBody></p:sp>"


def pptx(*slides, notes="", layout=""):
    """The slides' parts are numbered backwards, as after a deck is reordered. The notes are the first slide's."""

    def part(root, kind, shapes, links):
        return root, f"<p:cSld><p:spTree>{shapes}</p:spTree></p:cSld>", f"presentationml.{kind}", links

    names = [f"slides/slide{len(slides) - at}.xml" for at in range(len(slides))]
    listed = "".join(f'<p:sldId id="{256 + at}" r:id="s{at}"/>' for at in range(len(slides)))
    links = {f"s{at}": ("slide", name) for at, name in reversed([*enumerate(names)])} | {"m": ("slideMaster", "m.xml")}
    main = "p:presentation", f"<p:sldIdLst>{listed}</p:sldIdLst>", "presentationml.presentation.main", links
    parts = {"ppt/presentation.xml": main, "ppt/n.xml": part("p:notes", "notesSlide", notes, {})}
    parts["ppt/m.xml"] = part("p:sldMaster", "slideMaster", "", {"l": ("slideLayout", "l.xml")})
    parts["ppt/l.xml"] = part("p:sldLayout", "slideLayout", layout, {})
    for name, shapes in zip(names, slides, strict=True):
        own = {"web": ("hyperlink", "https://a.example/"), "l": ("slideLayout", "../l.xml")}
        parts[f"ppt/{name}"] = part(
            "p:sld", "slide", shapes, own | {"n": ("notesSlide", "../n.xml")} if name == names[0] else own
        )
    return package(parts)


def parts_of(data):
    archive = ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}
