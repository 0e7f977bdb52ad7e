//! JSON as other programs write it.

use serde_json::Value;

/// Reads `17.0` as `17`. Some languages have one kind of number, and JSON Schema counts both as integers.
pub(crate) fn parse(text: &str) -> serde_json::Result<Value> {
    let mut json = serde_json::from_str(text)?;
    drop_zero_fractions(&mut json);
    Ok(json)
}

pub(crate) fn drop_zero_fractions(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(drop_zero_fractions),
        Value::Object(fields) => fields.values_mut().for_each(drop_zero_fractions),
        _ => {
            if let Some(whole) = json.as_f64().filter(|&number| number == f64::from(number as u32)) {
                *json = (whole as u32).into();
            }
        }
    }
}
