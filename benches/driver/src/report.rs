//! Markdown on standard output.

pub fn heading(title: &str, conditions: &str) {
    println!("## {title}\n\n{conditions}");
}

/// Begins a table. The first column holds names and the others figures.
pub fn columns(names: &[&str]) {
    println!("\n| {} |\n|---|{}", names.join(" | "), "--:|".repeat(names.len() - 1));
}

pub fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "**missed**" }
}
