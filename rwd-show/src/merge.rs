//! Merging two edits of one JSON document, field by field.

use serde_json::{Map, Value};

/// The fields by which an override says what it is about. An item of a list is known by them, or else by all of itself.
const IDENTITY: [&str; 5] = ["character", "says", "scene", "skip", "part"];

/// Fails with the first field that both changed in different ways, such as `look.hair`.
pub fn merge(base: &Value, mine: &Value, theirs: &Value) -> Result<Value, String> {
    let merged = merge_field(Some(base), Some(mine), Some(theirs));
    merged.map(Option::unwrap_or_default).map_err(|field| field.trim_start_matches('.').into())
}

type Side<'a> = Option<&'a Value>;

fn merge_field(base: Side, mine: Side, theirs: Side) -> Result<Option<Value>, String> {
    match (mine, theirs) {
        _ if same(base, mine) => Ok(theirs.cloned()),
        _ if same(base, theirs) || same(mine, theirs) => Ok(mine.cloned()),
        (Some(Value::Object(mine)), Some(Value::Object(theirs))) => {
            let mut merged = Map::new();
            for key in theirs.keys().chain(mine.keys().filter(|key| !theirs.contains_key(*key))) {
                let field = merge_field(base.and_then(|base| base.get(key)), mine.get(key), theirs.get(key));
                merged.extend(field.map_err(|inner| format!(".{key}{inner}"))?.map(|value| (key.clone(), value)));
            }
            Ok(Some(merged.into()))
        }
        (Some(Value::Array(mine)), Some(Value::Array(theirs))) => {
            merge_list(base.and_then(Value::as_array).map_or(&[], Vec::as_slice), mine, theirs).map(Some)
        }
        _ => Err(String::new()),
    }
}

/// Their items keep their order, and my new ones follow.
fn merge_list(base: &[Value], mine: &[Value], theirs: &[Value]) -> Result<Value, String> {
    let (Some(in_base), Some(in_mine), Some(in_theirs)) = (index(base), index(mine), index(theirs)) else {
        return Err(String::new());
    };
    let only_mine = mine.iter().filter_map(identity).filter(|key| !in_theirs.contains_key(key));
    let mut merged = Vec::new();
    for key in theirs.iter().filter_map(identity).chain(only_mine) {
        let item = merge_field(in_base.get(&key), in_mine.get(&key), in_theirs.get(&key));
        merged.extend(item.map_err(|inner| format!("[{}]{inner}", merged.len()))?);
    }
    Ok(merged.into())
}

/// None unless every item can be told from the others. A pair of coordinates is one value, not a list.
fn index(list: &[Value]) -> Option<Map<String, Value>> {
    let items: Map<_, _> = list.iter().map(|item| Some((identity(item)?, item.clone()))).collect::<Option<_>>()?;
    (items.len() == list.len()).then_some(items)
}

fn identity(item: &Value) -> Option<String> {
    match item {
        Value::String(text) => Some(text.clone()),
        Value::Object(fields) => {
            let given = |field| fields.get(field).filter(|value| field != "skip" || **value != 0);
            Some(format!("{:?}", IDENTITY.map(given)))
        }
        _ => None,
    }
}

/// A browser sends 1.0 back as 1.
fn same(one: Side, other: Side) -> bool {
    match (one, other) {
        (Some(Value::Number(one)), Some(Value::Number(other))) => one.as_f64() == other.as_f64(),
        (Some(Value::Array(one)), Some(Value::Array(other))) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| same(Some(one), Some(other)))
        }
        (Some(Value::Object(one)), Some(Value::Object(other))) => {
            one.len() == other.len() && one.iter().all(|(key, value)| same(Some(value), other.get(key)))
        }
        _ => one == other,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn edits_to_different_fields_are_both_kept() {
        let base = json!({ "name": "Otto", "old": 1, "size": 130.0, "look": { "hair": "bald", "height": 1 } });
        let mine = json!({ "name": "Otto", "size": 130, "look": { "hair": "bun", "height": 1 } });
        let theirs = json!({ "name": "Oz", "old": 1, "size": 90, "look": { "hair": "bald", "height": 1.1 } });

        let both = json!({ "name": "Oz", "size": 90, "look": { "hair": "bun", "height": 1.1 } });
        assert_eq!(merge(&base, &mine, &theirs), Ok(both));
    }

    #[test]
    fn lists_merge_item_by_item() {
        let line = |says, mood| json!({ "character": "IVY", "says": says, "mood": mood });
        let base = json!({ "aliases": ["A", "B"], "lines": [line("Mind", "calm")] });
        let mine = json!({ "aliases": ["B", "C"], "lines": [line("Mind", "calm"), line("Oh", "sad")] });
        let theirs = json!({ "aliases": ["A", "B", "D"], "lines": [line("No", "angry"), line("Mind", "happy")] });

        let lines = [line("No", "angry"), line("Mind", "happy"), line("Oh", "sad")];
        assert_eq!(merge(&base, &mine, &theirs), Ok(json!({ "aliases": ["B", "D", "C"], "lines": lines })));
    }

    #[test]
    fn a_true_conflict_names_its_field() {
        let conflict = |make: fn(Value) -> Value| merge(&make(json!(1)), &make(json!(2)), &make(json!(3))).unwrap_err();

        assert_eq!(conflict(|value| json!({ "look": { "height": value } })), "look.height");
        assert_eq!(conflict(|value| json!({ "grip": [value, 0] })), "grip");
        assert_eq!(conflict(|value| json!({ "lines": [{ "says": "Oh", "pause": value }] })), "lines[0].pause");
        assert_eq!(merge(&json!({ "a": 1 }), &json!({}), &json!({ "a": 2 })), Err("a".into()));
    }
}
