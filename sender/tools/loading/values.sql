-- Reads one cell. Each `read_` macro gives null rather than guess.
-- Where a `case` starts with the usual spelling, that is only for speed.

-- Text

create macro is_blank(cell) as regexp_full_match(cell, '[\s\v\pZ\x85]*');

create macro trimmed(cell) as case
    when ascii(cell) between 33 and 126 and ascii(right(cell, 1)) between 33 and 126 then cell
    else regexp_replace(cell, '^[\s\v\pZ\x85]+|[\s\v\pZ\x85\x00]+$', '', 'g')
end;

-- NULL and \N are how MySQL's tools export a null.
create macro tidy(cell) as case when trimmed(cell) not in ('', 'NULL', '\N') then trimmed(cell) end;

-- A quoted cell of several lines has taken in the numbers that csv_file.py put before them.
create macro without_line_numbers(cell) as case
    when contains(cell, chr(10)) then regexp_replace(cell, '(\n)\d+.', '\1', 'g')
    else cell
end;

-- Each whole row, with its line's number, has one tab for each column.
create macro holds_rows_of_tabs(cell, width) as case
    when contains(cell, chr(10)) then len(split(cell, chr(9))) - 1 = width * (len(split(cell, chr(10))) - 1)
end;

-- pandas writes a missing number as NaN, and a column of integers with a gap as floats.
create macro float_as_text(number) as case
    when number = try_cast(number as bigint) then number::bigint::varchar
    when not isnan(number) then number::varchar
end;

create macro read_text(cell) as replace(nfc_normalize(cell), chr(160), ' ');

-- For numbers and dates, which come with thin spaces, a true minus sign or full-width digits.
create macro in_ascii(cell) as case
    when strlen(cell) = length(cell) then cell
    else regexp_replace(translate(cell, '−０１２３４５６７８９．，－＋／：（）＄￥', '-0123456789.,-+/:()$¥'), '\pZ', ' ', 'g')
end;

-- Ids and flags

create macro is_rounded_id(cell) as regexp_full_match(cell, '\d([.,]\d+)?[eE]\+\d+');

create macro is_total(cell) as regexp_full_match(cell, '(?i)(grand )?totals?:?|sum:?');

create macro is_integer_as_float(cell) as regexp_full_match(cell, '\d+\.0');

create macro read_boolean(cell) as case
    when lower(cell) in ('1', '1.0', 'true', 'yes') then true
    when lower(cell) in ('0', '0.0', 'false', 'no') then false
end;

-- For a column that is known to be a flag. In any other, F may be a gender and N a size.
create macro read_flag(cell) as
    case when lower(cell) in ('t', 'y') then true when lower(cell) in ('f', 'n') then false else read_boolean(cell) end;

-- What is on backorder can be bought.
create macro read_stock(cell) as case
    when regexp_full_match(cell, '(?i)in.?stock|(on.?)?back.?order|pre.?order') then true
    when regexp_full_match(cell, '(?i)out.?of.?stock|sold.?out') then false
    else read_flag(cell)
end;

-- Numbers

create macro currency_sign() as '[$€£¥₹₩₽₺]';

create macro currency_of(cell) as nullif(regexp_extract(cell, currency_sign()), '');

create macro without_currency(cell) as
    regexp_replace(cell, '^([-+(]?)' || currency_sign() || ' ?| ?' || currency_sign() || '([-)]?)$', '\1\2');

-- (4.25) and 4.25- are negative.
create macro with_leading_minus(cell) as regexp_replace(cell, '^\((.+)\)$|^(.+)-$', '-\1\2');

create macro other_mark(mark) as case mark when '.' then ',' else '.' end;

create macro thousands_mark(mark) as '[ ''’' || other_mark(mark) || ']';

create macro number_pattern(mark) as
    '^[-+]?((\d+|[1-9]\d{0,2}(' || thousands_mark(mark) || '\d{3})+)([' || mark || ']\d+)?|[' || mark || ']\d+)'
    || '([eE][-+]?\d{1,3})?$';

-- Exports put an apostrophe before a minus sign, so that a spreadsheet does not take it for a formula.
create macro unguarded(cell) as regexp_replace(cell, '^''-', '-');

create macro bare_number(cell) as with_leading_minus(without_currency(unguarded(in_ascii(cell))));

-- The number as SQL writes it, or '' if the cell holds none with this decimal mark.
create macro number_text(cell, mark) as replace(
    case
        when regexp_full_match(cell, '-?\d+([' || mark || ']\d+)?') then cell
        else regexp_replace(regexp_extract(bare_number(cell), number_pattern(mark)), thousands_mark(mark), '', 'g')
    end,
    mark, '.'
);

create macro read_number(cell, mark) as try_cast(number_text(cell, mark) as double);

create macro needs_mark(cell, mark) as
    regexp_matches(cell, '[.,．，]')
    and read_number(cell, mark) is not null
    and read_number(cell, other_mark(mark)) is null;

-- DuckDB casts the text 5e-9 to 0.0001, so an exponent goes through a double.
create macro read_decimal(cell, mark) as case
    when contains(lower(cell), 'e') then try_cast(read_number(cell, mark) as decimal(18, 4))
    else try_cast(number_text(cell, mark) as decimal(18, 4))
end;

-- Not postcodes, phone numbers, barcodes, article codes or money, which would lose something as numbers.
create macro is_quantity(cell, mark) as
    not regexp_full_match(cell, '\(?0\d.*|\+.*|\d{16,}|\d+[eE]\d+')
    and currency_of(cell) is null
    and abs(read_number(cell, mark)) < 1e15;

-- Dates and times

create macro dashed(day) as regexp_replace(day, '[-/., ]+', '-', 'g');

create macro without_weekday(day) as regexp_replace(day, '^[A-Z]{3,9}, ', '');

-- 01-02-27 is left out, since it may start with the year.
create macro read_day(day, date_order) as case
    when regexp_full_match(day, '\d{4}[-/.]\d\d?[-/.]\d\d?') then try_strptime(dashed(day), '%Y-%m-%d')
    when regexp_full_match(day, '(19|20)\d{6}') then try_strptime(day, '%Y%m%d')
    when regexp_full_match(day, '\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?[/.]\d\d?[/.]\d\d') then case date_order
        when 'dmy' then try_strptime(dashed(day), ['%d-%m-%y', '%d-%m-%Y'])
        when 'mdy' then try_strptime(dashed(day), ['%m-%d-%y', '%m-%d-%Y'])
    end
    when regexp_matches(day, '[- ](\d\d){1,2}$') then try_strptime(
        replace(dashed(without_weekday(day)), 'SEPT-', 'SEP-'),
        ['%d-%b-%y', '%d-%B-%y', '%d-%b-%Y', '%d-%B-%Y', '%b-%d-%Y', '%B-%d-%Y']
    )
end::date;

create macro time_pattern() as
    '(?:T|,? +)(\d\d?:\d\d(?::\d\d)?)(?:\.\d+)? ?([AP]M)? ?(Z|UTC|GMT|[-+](?:[01]\d|2[0-3])(?::?[0-5]\d)?)?$';

-- 1 is the clock's reading, 2 is AM or PM, and 3 is the offset.
create macro time_part(cell, part) as regexp_extract(cell, time_pattern(), part);

create macro read_clock(clock) as case
    when clock = '' then time '00:00'
    else try_strptime(
        regexp_replace(clock, '^00?(:.*AM)', '12\1'), ['%H:%M:%S', '%H:%M', '%I:%M:%S%p', '%I:%M%p']
    )::time
end;

create macro read_spelled_time(cell, date_order) as
    read_day(regexp_replace(cell, time_pattern(), ''), date_order)
    + read_clock(time_part(cell, 1) || time_part(cell, 2));

-- The time as written, to the second, whatever its offset.
create macro read_written_time(cell, date_order) as case
    when regexp_full_match(cell, '\d{4}-\d\d-\d\d([T ]([01]\d|2[0-3]):\d\d:\d\d)?') then try_cast(cell as timestamp)
    else read_spelled_time(upper(in_ascii(cell)), date_order)
end;

-- What MySQL stores, in any time zone.
create macro is_timestamp(cell, date_order) as
    coalesce(year(read_written_time(cell, date_order)) between 1001 and 9998, false);

create macro needs_order(cell, date_order) as
    regexp_matches(in_ascii(cell), '^\d\d?[-/.]\d')
    and is_timestamp(cell, date_order)
    and not is_timestamp(cell, case date_order when 'dmy' then 'mdy' else 'dmy' end);

-- Those who write a date with dots put the day first.
create macro is_ambiguous_date(cell) as
    regexp_matches(in_ascii(cell), '^\d\d?[-/]\d')
    and read_written_time(cell, 'dmy') != read_written_time(cell, 'mdy');

create macro offset_of(cell) as regexp_replace(time_part(upper(in_ascii(cell)), 3), 'Z|UTC|GMT', '+00');

-- The time on the shop's clock.
create macro read_timestamp(cell, date_order) as case
    when not regexp_matches(in_ascii(cell), '(?i):.*[-+ZUG]') then read_written_time(cell, date_order)
    else timezone(
        getvariable('shop_timezone'), try_cast(read_written_time(cell, date_order) || offset_of(cell) as timestamptz)
    )
end;

-- A mailer's list

create macro unguarded_address(cell) as regexp_replace(cell, '^''([-+=])', '\1');

-- listmonk names the zone twice, and Brevo puts the day first. A column `Subscribed` may hold a yes or a no.
create macro list_time(cell, is_brevos) as case
    when not regexp_matches(cell, '\d.*\d.*\d') then null
    when is_brevos then regexp_replace(cell, '^(\d\d)-(\d\d)-(\d{4})', '\3-\2-\1')
    else regexp_replace(cell, '( [-+]\d{4}) \S+$', '\1')
end;

create macro as_word(cell) as regexp_replace(lower(coalesce(cell, '')), '[^\pL\pN]+', '', 'g');

-- Logs

create macro read_log_day(cell) as case
    when regexp_full_match(cell, '\d{4}-?\d\d-?\d\d')
        then strftime(try_strptime(replace(cell, '-', ''), '%Y%m%d'), '%Y%m%d')
end;

create macro read_unix_time(cell) as try_cast(regexp_extract(cell, '^(\d{1,10})(\.\d+)?$', 1) as bigint);
