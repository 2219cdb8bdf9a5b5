//! The manual's tables of options are the compiler's. `UPDATE_EXPECT=1` writes them anew.

use expect_test::expect_file;
use shaderc_rs_core::cli::option_tables;

#[test]
fn the_tables_of_options_are_current() {
    let manual = expect_file!["../../../docs/options.md"];
    let (text, mut tables) = (manual.data(), option_tables().into_iter());
    let paragraphs =
        text.split_inclusive("\n\n")
            .map(|paragraph| match paragraph.starts_with("| Option |") {
                true => tables.next().expect("there are two") + "\n",
                false => paragraph.to_owned(),
            });
    let current: String = paragraphs.collect();
    assert_eq!(tables.next(), None);
    manual.assert_eq(&current);
}
