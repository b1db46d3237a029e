from pqalib.intake.bank import (
    bank_notes as bank_notes,
    lacks_picture as lacks_picture,
    with_shared_units as with_shared_units,
)
from pqalib.intake.files import (
    collector_paused as collector_paused,
    limits as limits,
    read_file as read_file,
    read_table as read_table,
    read_text as read_text,
)
from pqalib.intake.files.formats import (
    IMPORT_HINT as IMPORT_HINT,
    file_kind as file_kind,
    file_tables as file_tables,
)
from pqalib.intake.files.headers import find_columns as find_columns, simplified as simplified
from pqalib.intake.files.labelled import (
    Labelled as Labelled,
    file_parts as file_parts,
    labelled_cases as labelled_cases,
)
from pqalib.intake.files.ledger import FileReading as FileReading
from pqalib.intake.files.marks import Flaw as Flaw, unmarked as unmarked
from pqalib.intake.files.pictures import packaged_file as packaged_file
from pqalib.intake.files.sources import Line as Line, Source as Source, Table as Table
from pqalib.intake.files.structured import json_cell as json_cell, parse_json as parse_json
from pqalib.intake.files.tables import cell_text as cell_text
from pqalib.intake.folders import IMAGE_SUFFIXES as IMAGE_SUFFIXES, files_under as files_under
from pqalib.intake.guides import (
    format_rubric as format_rubric,
    parse_rubric as parse_rubric,
    read_guide as read_guide,
)
from pqalib.intake.images import (
    ImageLike as ImageLike,
    check_image as check_image,
    image_bytes as image_bytes,
    open_image as open_image,
    pixel_hash as pixel_hash,
    png_bytes as png_bytes,
    stack_vertically as stack_vertically,
    thumbnail as thumbnail,
)
from pqalib.intake.pages import names as names
from pqalib.intake.pages.complaints import (
    complaint_terms as complaint_terms,
    page_terms as page_terms,
    split_background as split_background,
)
from pqalib.intake.pages.saved import (
    PAGE_SUFFIXES as PAGE_SUFFIXES,
    read_folder as read_folder,
    read_page as read_page,
)
from pqalib.intake.pages.sections import Section as Section, sections as sections
from pqalib.intake.reading import Reading as Reading
from pqalib.intake.records import (
    case_to_dict as case_to_dict,
    new_yaml_file as new_yaml_file,
    page_to_dict as page_to_dict,
    plain as plain,
    rubric_from_data as rubric_from_data,
    rubric_to_data as rubric_to_data,
    save_cases as save_cases,
)
