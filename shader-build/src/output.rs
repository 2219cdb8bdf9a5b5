//! The files of one compiled module.

use shaderc_rs_core::embed::Product;

use crate::Error;
use crate::ledger::Ledger;
use crate::plan::Job;

/// Ends the name of the file with a module's items.
pub(crate) const ITEMS: &str = ".spv.rs";

/// Writes them in `folder`, and returns their names. Several stages or variants are numbered.
pub(crate) fn write(
    ledger: &Ledger,
    folder: &str,
    job: &Job,
    product: &Product,
) -> Result<Vec<String>, Error> {
    let stem = format!("{folder}/{}", job.stem());
    let mut names = vec![format!("{stem}{ITEMS}")];
    ledger.write(&names[0], product.items.as_bytes())?;
    for (number, words) in product.modules.iter().enumerate() {
        let name = match product.modules.len() {
            1 => format!("{stem}.spv"),
            _ => format!("{stem}.{number}.spv"),
        };
        let swapped = cfg!(target_endian = "big")
            .then(|| words.iter().map(|word| word.to_le()).collect::<Vec<_>>());
        let words = swapped.as_ref().unwrap_or(words);
        ledger.write(&name, bytemuck::cast_slice(words))?;
        names.push(name);
    }
    Ok(names)
}
