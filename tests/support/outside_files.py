"""Made-up files in the formats that players bring, and a short way to import them."""

import csv
import io
import json
import zipfile
from xml.sax.saxutils import escape

from ashroad.exchange.columns import letters
from ashroad.exchange.describing import describe
from ashroad.exchange.reading import read_bytes
from ashroad.necromunda.profile import STATS, Kind
from ashroad.services.exchange import importing
from ashroad.services.roster.books import load_gang

ROSTER = '''\
Gang,Name,Type,Cost,M,WS,BS,S,T,W,I,A,Ld,Cl,Wil,Int,Front,Side,Rear,HP,Hnd,Sv,XP,Equipment,Skills,Notes
Slag Dogs,Brine,Road Captain,190,"5""",3+,2+,3,3,2,4+,2,4+,5+,5+,5+,,,,,,,7,"Boltgun, Mesh armour",Fixer,Owes
Slag Dogs,Noël,Gunner,65,"5""",4+,4+,3,3,1,4+,1,6+,7+,7+,7+,,,,,,,2,Autogun,,
Slag Dogs,Mule,Ridgerunner,255,"8""",,4+,,,,,,8+,8+,5+,6+,5,4,4,3,7+,5+,1,"Mining laser, Nitro burner",,
'''
ROWS = list(csv.reader(io.StringIO(ROSTER)))


def delimited(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def ganger(id, name, type="Gunner", cost=60, equipment=(), **fields):
    stats = dict(zip(STATS[Kind.FIGHTER], (5, 4, 4, 3, 3, 1, 4, 1, 6, 7, 7, 7), strict=True))
    return {
        **{"ganger_id": str(id), "label_id": "", "name": name, "type": type, **stats, "cost": str(cost)},
        **{"xp": "0", "kills": "0", "advance_count": "0", "skills": [], "injuries": [], "image": None},
        "equipment": [each if isinstance(each, dict) else {"name": each, "qty": "1"} for each in equipment],
        **{"status": "Alive", "notes": "", "datetime_added": "2024-03-01 9:00:00"},
        **{"datetime_updated": "2024-03-01 9:00:00", **fields},
    }


def yaktribe(*gangers, **fields):
    rating = sum(int(each["cost"]) for each in gangers if each["status"] != "Dead")
    gang = {
        **{
            "gang_id": "77",
            "gang_name": "Tar Kings",
            "gang_type": "Orlock (HoI)",
            "gang_rating": str(rating),
        },
        **{
            "credits": "40",
            "meat": "0",
            "reputation": "3",
            "wealth": str(rating + 40),
            "campaign": "",
            "url": "",
        },
        **{
            "alignment": "Law Abiding",
            "allegiance": "Unaligned",
            "territories": [],
            "campaign_territories": [],
        },
        **{
            "campaign_rackets": [],
            "stash": [],
            "gang_image": None,
            "gang_notes": "",
            "gangers": list(gangers),
        },
    }
    return json.dumps({"gang": gang | fields}).encode()


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def _xlsx_rows(rows):
    def cell(place, text):
        inner = f"><v>{text}</v>" if text.isdigit() else f' t="inlineStr"><is><t>{escape(text)}</t></is>'
        return f'<c r="{place}"{inner}</c>' if text else ""

    lines = (
        "".join(cell(f"{letters(x)}{y}", text) for x, text in enumerate(row)) for y, row in enumerate(rows, 1)
    )
    return "".join(f'<row r="{y}">{line}</row>' for y, line in enumerate(lines, 1))


def xlsx(*sheets, more=""):
    """`more` is XML for the end of each sheet."""
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    numbers = range(1, len(sheets) + 1)
    names = "".join(f'<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>' for n in numbers)
    links = "".join(
        f'<Relationship Id="r{n}" Type="{office}/worksheet" Target="worksheets/s{n}.xml"/>' for n in numbers
    )
    root = f'<Relationship Id="r" Type="{office}/officeDocument" Target="xl/workbook.xml"/>'
    parts = {
        "_rels/.rels": f"<Relationships>{root}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{office}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    for n, rows in zip(numbers, sheets, strict=True):
        parts[f"xl/worksheets/s{n}.xml"] = (
            f"<worksheet><sheetData>{_xlsx_rows(rows)}{more}</sheetData></worksheet>"
        )
    return zipped(parts)


def ods_row(row, repeated=1):
    cells = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{escape(text)}</text:p></table:table-cell>'
        if text
        else "<table:table-cell/>"
        for text in row
    )
    padding = '<table:table-cell table:number-columns-repeated="1000"/>'
    return f'<table:table-row table:number-rows-repeated="{repeated}">{cells}{padding}</table:table-row>'


def ods(rows, more=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    table = f'<table:table table:name="S">{"".join(map(ods_row, rows))}{more}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


def planned(store, content, name="roster.dat", **choices):
    """The plan for a file of one gang."""
    source = read_bytes(content.encode() if isinstance(content, str) else content, name)
    (plan,) = importing.plan(store, source, importing.Choices(**choices))
    return plan


def imported(store, content, name="roster.dat", replacing=False, **choices):
    plan = planned(store, content, name, **choices)
    importing.apply(store, [plan], replacing=replacing)
    return load_gang(store, plan.after.id)


def by_name(gang):
    """Each model's current figures and lists."""
    return {model.name: model for model in describe(gang).models}
