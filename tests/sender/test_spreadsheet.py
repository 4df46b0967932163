import csv
import io

from sender.core.spreadsheet import write_csv


def test_text_that_starts_like_a_formula_stays_text_and_numbers_stay_numbers():
    file = io.StringIO(newline="")
    write_csv(file, ["value"], [[value] for value in ("=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "a=b", "a,\n=b", -1)])
    rows = csv.reader(io.StringIO(file.getvalue(), newline=""))
    assert [cell for [cell] in rows] == ["value", "'=1+1", "'+1", "'-1", "'@SUM(A1)", "'\t=1", "a=b", "a,\n=b", "-1"]
