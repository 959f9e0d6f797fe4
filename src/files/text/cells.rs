//! Parses the values in cells: booleans, numbers, and the values that spreadsheets substitute for text.

use super::paths::is_one_of;

/// Spreadsheet error values in English, German, French, Spanish, Portuguese, Italian, Dutch and Russian.
const ERRORS: &str = "#NAME? #N/A #REF! #VALUE! #DIV/0! #NUM! #NULL! #SPILL! #CALC! #ERROR! #NV #BEZUG! #WERT! \
    #ZAHL! #NOM? #VALEUR! #NOMBRE! #¿NOMBRE? #¡REF! #¡VALOR! #¡DIV/0! #N/D #NOME? #VALOR! #RIF! #VALORE! #NAAM? #N/B \
    #VERW! #WAARDE! #ИМЯ? #Н/Д #ССЫЛКА! #ЗНАЧ!";
const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_number(cell: &str) -> bool {
    cell.trim_start_matches('-').splitn(2, ['.', ',']).all(is_digits)
}

pub fn is_address(cell: &str) -> bool {
    cell.split_once('@').is_some_and(|(name, host)| !name.is_empty() && host.contains('.'))
}

/// Returns whether the cell is a spreadsheet's error value.
pub fn is_error(cell: &str) -> bool {
    (cell.starts_with('#') && ERRORS.split(' ').any(|error| error == cell))
        || cell.strip_prefix("Err:").is_some_and(is_digits)
}

/// Returns whether the cell is a long id that a spreadsheet has rounded, such as 5.23457E+11.
pub fn is_rounded(cell: &str) -> bool {
    cell.split_once("E+").is_some_and(|(digits, power)| is_number(digits) && is_digits(power))
}

/// Returns whether the cell is a date or time. Spreadsheets convert tags such as 9/11 and 16:9 to these.
pub fn is_date(cell: &str) -> bool {
    let day = cell.split([' ', 'T']).next().unwrap_or(cell);
    match day.splitn(3, ['-', '/', '.', ':']).collect::<Vec<_>>()[..] {
        [a, b, c] => {
            [a, b, c].into_iter().all(is_digits) && (a.len() == 4 || c.len() == 4 || day.contains(':'))
        }
        [a, b] => {
            day == cell && [(a, b), (b, a)].iter().any(|(n, month)| is_digits(n) && is_one_of(month, MONTHS))
        }
        _ => false,
    }
}

pub fn boolean(cell: &str) -> Option<bool> {
    if is_one_of(cell, "1 1.0 true t yes y x expert wahr ja oui vrai") {
        Some(true)
    } else {
        (cell.is_empty() || is_one_of(cell, "0 0.0 false f no n falsch nein non faux")).then_some(false)
    }
}

/// Parses a number. The row has already been split, so a comma is a decimal mark.
pub fn number(cell: &str) -> Option<f64> {
    cell.parse().ok().or_else(|| cell.contains(',').then(|| cell.replace(',', ".").parse().ok())?)
}

/// Parses an integer such as 17, 017, 17.0 or 1.7e+01, within the range that a float represents exactly.
pub fn whole_number(cell: &str) -> Option<i64> {
    number(cell).filter(|number| number.fract() == 0.0 && number.abs() < 9e15).map(|number| number as i64)
}

/// Reads one value of a vector. pandas and R write binary features as True and FALSE.
pub fn feature(cell: &str) -> Option<f32> {
    let boolean = || is_one_of(cell, "true false").then(|| f32::from(is_one_of(cell, "true")));
    cell.parse().ok().or_else(|| cell.replace(',', ".").parse().ok()).or_else(boolean)
}
