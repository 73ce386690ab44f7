//! The shape of a RON text, for laying it out.

use std::iter::Peekable;

use super::tokens::{Kind, Token, tokens};

/// One value, with its field name or map key if it has one.
#[derive(Debug, Default)]
pub(super) struct Node<'s> {
    pub key: &'s str,
    /// The whole of a simple value, or the name in front of a bracket.
    pub head: &'s str,
    /// The opening bracket, if there is one.
    pub bracket: &'s str,
    pub children: Vec<Node<'s>>,
}

impl<'s> Node<'s> {
    pub fn parse(source: &'s str) -> Self {
        Self::entry(&mut tokens(source).peekable())
    }

    fn entry(tokens: &mut Peekable<impl Iterator<Item = Token<'s>>>) -> Self {
        let mut node = Self::default();
        while let Some(token) = tokens.next_if(|token| token.kind != Kind::Close) {
            match token.kind {
                Kind::Comma => break,
                Kind::Colon => node.key = std::mem::take(&mut node.head),
                Kind::Open => {
                    node.bracket = token.text;
                    while tokens.peek().is_some_and(|token| token.kind != Kind::Close) {
                        node.children.push(Self::entry(tokens));
                    }
                    tokens.next();
                }
                _ => node.head = token.text,
            }
        }
        node
    }
}
