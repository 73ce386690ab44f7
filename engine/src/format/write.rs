//! Writes a world so that changing one field changes one line.

use ron::ser::PrettyConfig;

use super::errors::MERGE_MARKERS;
use super::outline::Node;
use crate::World;

/// Narrow, since an Option's words lie nine levels deep.
const INDENT: &str = "  ";

/// Structs that are short and many, so each is written on one line.
const ROWS: [&str; 4] = ["View", "Parameter", "Line", "NamedChoice"];

/// The text of a world's file.
pub fn to_ron(world: &World) -> String {
    let one_line = PrettyConfig::new().struct_names(true).depth_limit(0);
    let plain = super::ron_options()
        .to_string_pretty(world, one_line)
        .expect("a world is shallow, and made of types that RON has");
    let mut outline = Node::parse(&plain);
    super::comments::restore(&world.comments, &mut outline);
    let mut text = String::with_capacity(plain.len() * 2);
    write_lines(&outline, 0, &mut text);
    text
}

/// Writes each child of a node on lines of its own, with the comments around it.
fn write_lines(node: &Node, depth: usize, out: &mut String) {
    let write_comments = |comments: &[&str], out: &mut String| {
        for comment in comments {
            indent(depth, out);
            out.extend([comment, "\n"]);
        }
    };
    for child in &node.children {
        write_comments(&child.above, out);
        indent(depth, out);
        write(child, depth, false, out);
        out.push_str(if depth == 0 { "" } else { "," });
        out.extend(child.beside.into_iter().flat_map(|comment| [" ", comment]));
        out.push('\n');
    }
    write_comments(&node.below, out);
}

fn write(node: &Node, depth: usize, in_row: bool, out: &mut String) {
    let in_row = in_row || (ROWS.contains(&node.head) && has_no_comments(node));
    if !node.key.is_empty() {
        write_unescaped(node.key, out);
        out.push_str(": ");
    }
    match node.key {
        // A page keeps its line breaks, so that editing one of its lines changes one line.
        "conversation" if node.head.starts_with('"') => write_page(node.head, out),
        _ => write_unescaped(node.head, out),
    }
    out.push_str(node.bracket);
    if in_row || is_one_line(node) {
        for (index, child) in node.children.iter().enumerate() {
            out.push_str(if index == 0 { "" } else { ", " });
            write(child, depth, in_row, out);
        }
    } else {
        out.push('\n');
        write_lines(node, depth + 1, out);
        indent(depth, out);
    }
    out.push_str(match node.bracket {
        "(" => ")",
        "[" => "]",
        "{" => "}",
        _ => "",
    });
}

fn write_page(token: &str, out: &mut String) {
    for (index, part) in token.split("\\\\").enumerate() {
        out.push_str(if index == 0 { "" } else { "\\\\" });
        for (index, line) in part.split("\\n").enumerate() {
            out.push_str(match index {
                0 => "",
                _ if MERGE_MARKERS.iter().any(|marker| line.starts_with(marker)) => "\\n",
                _ => "\n",
            });
            write_unescaped(line, out);
        }
    }
}

fn indent(depth: usize, out: &mut String) {
    out.extend(std::iter::repeat_n(INDENT, depth));
}

/// Fields, and the entries of a longer map or list of strings, each get a line, so that diffs are
/// small.
fn is_one_line(node: &Node) -> bool {
    let needs_own_line = |child: &Node| match node.bracket {
        "(" => !child.key.is_empty(),
        "{" => node.children.len() > 1,
        _ if child.bracket == "(" && child.children.is_empty() => true,
        _ => node.children.len() > 1 && child.head.starts_with('"'),
    };
    let fits = |child: &Node| {
        !needs_own_line(child)
            && child.above.is_empty()
            && child.beside.is_none()
            && is_one_line(child)
    };
    node.below.is_empty() && node.children.iter().all(fits)
}

fn has_no_comments(node: &Node) -> bool {
    let is_bare =
        |child: &Node| child.above.is_empty() && child.beside.is_none() && has_no_comments(child);
    node.below.is_empty() && node.children.iter().all(is_bare)
}

/// Copies a token, without the escapes that RON puts on apostrophes, accents and joiners.
fn write_unescaped(mut token: &str, out: &mut String) {
    while let Some((plain, escaped)) = token.split_once('\\') {
        out.push_str(plain);
        let (shown, length) = match escaped.strip_prefix("u{").and_then(|rest| rest.split_once('}'))
        {
            Some((digits, _)) => {
                let code = u32::from_str_radix(digits, 16).ok().and_then(char::from_u32);
                (code.filter(|&c| is_printable(c)), "u{}".len() + digits.len())
            }
            None => (escaped.starts_with('\'').then_some('\''), 1),
        };
        match shown {
            Some(c) => out.push(c),
            None => out.extend(["\\", &escaped[..length]]),
        }
        token = &escaped[length..];
    }
    out.push_str(token);
}

/// Line separators and marks that reorder a line would make the file misleading to read.
fn is_printable(c: char) -> bool {
    !c.is_control() && !matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}
