//! The examples of `docs/how-to.md`, run through the command line as a reader would run them.

use crate::prelude::*;

const PAGE: &str = include_str!("../../docs/how-to.md");

/// The page's house, with an example's fields in place of any of the same name.
fn house_with(house: &str, example: &str) -> String {
    let mut is_replaced = false;
    let kept = house.trim_end().trim_end_matches(')').lines().filter(|line| {
        let field = line.strip_prefix("  ").and_then(|line| line.split_once(':'));
        if let Some((field, _)) = field.filter(|(field, _)| !field.starts_with(' ')) {
            is_replaced = example.lines().any(|line| line.starts_with(field));
        }
        !is_replaced
    });
    kept.chain([example, ")"]).collect::<Vec<_>>().join("\n")
}

#[test]
fn each_example_has_no_problems_and_prints_what_the_page_shows() {
    let scratch = Scratch::with(&[]);
    let trimmed = |text: &str| text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    let mut blocks = PAGE.split("```").skip(1).step_by(2).map(|it| it.split_once('\n').unwrap());
    let (_, house) = blocks.next().unwrap();
    let (mut commands, mut result) = (0, "");
    for (language, block) in blocks {
        match language.trim() {
            "ron" => {
                scratch.write("house.greenroom", house_with(house, block));
                let checked = scratch.run(&["check", "house.greenroom", "--json"]).json();
                assert_eq!(checked["problems"], json!([]), "{block}");
            }
            "text" => result = block,
            "json" => scratch.write("choices.jsonl", block),
            "console" => {
                let (command, shown) = block.split_once('\n').unwrap();
                let args = command.strip_prefix("$ greenroom ").unwrap().split_whitespace();
                let ran = scratch.run(&args.collect::<Vec<_>>());
                assert_eq!(trimmed(&(ran.out + &ran.err)), trimmed(shown), "{command}");
                let mut told = shown.lines();
                for line in std::mem::take(&mut result).lines() {
                    assert!(told.any(|it| it.ends_with(line)), "{command} does not tell {line:?}");
                }
                commands += 1;
            }
            other => panic!("a block of {other} would go unchecked"),
        }
    }
    assert_eq!(commands, PAGE.matches("\n## ").count() - 1, "each answer but the house has one");
}
