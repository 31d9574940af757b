//! The show's list, from the copy that Hee-AI's author saved.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};
use crate::table::Cell;
use crate::table::export::{Export, Format};

pub const PINNED_URL: &str = "https://raw.githubusercontent.com/wataoka/hee-ai/4a1a61688c9dbc0e023771edf8621f10b45a8578/src/data/trivias_list.py";
const PINNED_SHA256: &str = "ce718dbd35c8c521341a6325072ec661070dca01140193ab0cb8611bca0bb815";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aired {
    pub id: String,
    #[serde(rename = "content")]
    pub text: String,
    pub hee: u32,
    #[serde(rename = "man_hee")]
    pub max_hee: u32,
}

/// # Errors
/// If the bytes are not exactly the pinned file.
pub fn parse_pinned(bytes: &[u8]) -> Result<Vec<Aired>> {
    let digest: String = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    let is_pinned = digest == PINNED_SHA256;
    let python_list = str::from_utf8(bytes).ok().and_then(|text| text.strip_prefix("trivias_list = "));
    python_list.filter(|_| is_pinned).and_then(|list| json5::from_str(list).ok()).ok_or(Error::ListAltered)
}

/// Reads back what [`write`] wrote as CSV.
///
/// # Errors
/// If the bytes are anything else.
pub fn read(csv: &[u8]) -> Result<Vec<Aired>> {
    let aired = |cells: csv::StringRecord| {
        let (hee, max_hee) = (cells.get(2)?.parse().ok()?, cells.get(3)?.parse().ok()?);
        Some(Aired { id: cells.get(0)?.to_owned(), text: cells.get(1)?.to_owned(), hee, max_hee })
    };
    let list: Option<Vec<Aired>> =
        csv::Reader::from_reader(csv).into_records().map(|cells| aired(cells.ok()?)).collect();
    list.filter(|list| !list.is_empty()).ok_or(Error::DamagedList)
}

/// # Errors
/// If `out` refuses a write.
pub fn write(list: &[Aired], format: Format, out: impl std::io::Write) -> Result<()> {
    let mut export = Export::new(out, format, &[], &["id", "text", "hee", "max_hee"])?;
    for row in list {
        let [hee, max_hee] = [row.hee, row.max_hee].map(|number| number.to_string());
        export.write([Cell::text(&row.id), Cell::text(&row.text), Cell::number(&hee), Cell::number(&max_hee)])?;
    }
    export.finish().map(drop)
}
