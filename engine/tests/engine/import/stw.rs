//! Writes small `.stw` files from a short notation.
//!
//! A script is written `BSum(0.5, Timid_Bold(Actor:Ann))`. A number, a `"text"`, a `Kind:name` and
//! a `$0` are constants and parameters; `>` and `<` compare; and `label#words` adds a comment.

use greenroom_engine::file::Assets;
use greenroom_engine::import::{Imported, import};

use crate::prelude::*;

/// A world of Fate, Ann, Bob and Cy at the inn, with a mill and a shut vault, and the Verbs that
/// every Storytron world begins with. Roles and Options lie within their Verbs, as in version 0.936.
#[derive(Default)]
pub struct Stw {
    opening: String,
    verbs: String,
    operators: String,
    values: Vec<(&'static str, &'static str, &'static str)>,
    views: String,
}

impl Stw {
    /// The Consequences and Roles of the opening Verb.
    pub fn opening(parts: &[String]) -> Self {
        Self { opening: parts.concat(), ..Self::default() }
    }

    /// A story in which an Actor answers the opening with a Verb.
    pub fn in_which(who: &str, label: &str, words: &[(usize, &str)]) -> Self {
        Self::opening(&[role("starter", &is(who), &[option(label, words)])])
    }

    /// `head` is its label, with any attributes and settings: `shout; Witnesses=…; timeToExecute 0`.
    pub fn verb(mut self, head: &str, parts: &[String]) -> Self {
        self.verbs += &verb(head, parts);
        self
    }

    pub fn operator(mut self, label: &str, types: &[&str], body: &str) -> Self {
        let (returns, parameters) = types.split_last().unwrap();
        let parameters =
            parameters.iter().map(|it| format!(r#"<parameter Label="{it}" Type="{it}"/>"#));
        self.operators += &format!(
            r#"<customOperator Label="{label}" Type="{returns}">{}{}</customOperator>"#,
            parameters.collect::<Vec<_>>().concat(),
            script("body", "Returned value", body)
        );
        self
    }

    /// Sets a value of an Actor, a Prop or a Stage. `knowsMe` takes who does not know of it.
    pub fn with(mut self, thing: &'static str, name: &'static str, value: &'static str) -> Self {
        self.values.insert(0, (thing, name, value));
        self
    }

    /// What one Actor's file says that she thinks of another.
    pub fn view(mut self, who: &str, about: &str, values: &[(&str, f32)]) -> Self {
        let values =
            values.iter().map(|(name, it)| format!(r#"<attribute Name="{name}">{it}</attribute>"#));
        let values = values.collect::<Vec<_>>().concat();
        self.views += &format!(
            r#"<pValues OfWhom="{who}"><AboutWhom Label="{about}">{values}</AboutWhom></pValues>"#
        );
        self
    }

    fn thing(&self, tag: &str, label: &str, usual: &[(&str, &str)]) -> String {
        let own =
            self.values.iter().filter(|it| it.0 == label).map(|&(_, name, value)| (name, value));
        let (mut values, mut strangers) = (String::new(), String::new());
        for (name, value) in own.chain(usual.iter().copied()) {
            match name {
                "knowsMe" => strangers += &format!(r#"<ofWhom Label="{value}">false</ofWhom>"#),
                _ if tag != "actor" && name.starts_with(char::is_lowercase) => {
                    values += &format!("<{name}>{value}</{name}>")
                }
                _ => values += &format!(r#"<attribute Name="{name}">{value}</attribute>"#),
            }
        }
        let values =
            if tag == "actor" { format!("<attributes>{values}</attributes>") } else { values };
        format!(r#"<{tag} Label="{label}">{values}<knowsMe>{strangers}</knowsMe></{tag}>"#)
    }

    pub fn xml(&self) -> String {
        let actor = |name, stage, female| {
            self.thing("actor", name, &[("location", stage), ("female", female)])
        };
        let actors = [
            actor("Fate", "nowhere", "true"),
            actor("Ann", "inn", "true"),
            actor("Bob", "inn", "false"),
            actor("Cy", "inn", "false"),
        ];
        let props = ["key", "lamp"]
            .map(|it| self.thing("prop", it, &[("owner", "Fate"), ("location", "inn")]));
        let stages = [
            self.thing("stage", "inn", &[]),
            self.thing("stage", "mill", &[("xCoord", "0.035")]),
            self.thing("stage", "vault", &[("doorOpen", "false")]),
        ];
        let object = || socket(2, "DirObject");
        let journey = || [socket(2, "Stage"), socket(3, "Stage")].concat();
        let arrive = [(2, "This3Stage"), (3, "ThisLocation")].map(|(index, stage)| {
            (index, format!("AllStagesWhich(AreSameStage(CandidateStage, {stage}))"))
        });
        let arrive = option("arrive at", &arrive.each_ref().map(|(index, it)| (*index, &**it)));
        let system = [
            verb(
                "once upon a time; Witnesses=EVERYBODY_EVERYWHERE; timeToExecute 0",
                std::slice::from_ref(&self.opening),
            ),
            verb("MeetingAlarm", &[object(), socket(4, "Actor")]),
            verb("PropAlarm", &[object(), socket(3, "Prop")]),
            verb("StageAlarm", &[object(), socket(4, "Stage")]),
            verb("ClockAlarm; Witnesses=SUBJECT_ONLY", &[object()]),
            verb("depart for", &[journey(), role("departer", SUBJECT, &[arrive])]),
            verb("arrive at", &[journey()]),
            verb("penultimate verb; timeToPrepare 0; timeToExecute 0", &[object()]),
        ];
        format!(
            r#"<dictionary inactivityTimeout="20"><dictionaryVersion Label="0.936"/>
            <outerTraits><attribute Label="Timid_Bold" visible="false"/><attribute Label="Plain_Fair"/></outerTraits>
            <propTraits><attribute Label="Cheap_Dear"/></propTraits><stageTraits><attribute Label="Dark_Bright"/></stageTraits>
            <actorTextTraits><attribute Label="title"/></actorTextTraits>
            <actorSet>{}</actorSet><pValueSet>{}</pValueSet><propSet>{}</propSet><stageSet>{}</stageSet>
            <customOperatorSet>{}</customOperatorSet>
            <categorySet><category Label="System">{}{}</category></categorySet></dictionary>"#,
            actors.concat(),
            self.views,
            props.concat(),
            stages.concat(),
            self.operators,
            system.concat(),
            self.verbs
        )
    }

    pub fn import(&self) -> Imported {
        import(self.xml().as_bytes(), "test", &Assets::default()).unwrap()
    }

    pub fn world(&self) -> World {
        self.import().world
    }

    pub fn play(&self) -> Story {
        stories::play(self.world())
    }

    /// The story between its opening and its ending.
    pub fn lines(&self) -> Vec<String> {
        let transcript = stories::transcript(&self.play());
        let lines = transcript.lines().skip(1).filter(|line| !line.contains("penultimate"));
        lines.map(String::from).collect()
    }
}

pub const SUBJECT: &str = "AreSameActor(ReactingActor, ThisSubject)";

pub fn is(who: &str) -> String {
    if who == "Fate" {
        "FatesRole".into()
    } else {
        format!("AreSameActor(ReactingActor, Actor:{who})")
    }
}

fn verb(head: &str, parts: &[String]) -> String {
    let mut head = head.split("; ");
    let (label, mut attributes, mut settings) =
        (head.next().unwrap(), String::new(), String::new());
    for entry in head {
        match (entry.split_once('='), entry.split_once(' ')) {
            (Some((name, value)), _) => attributes += &format!(r#" {name}="{value}""#),
            (_, Some((name, value))) => settings += &format!("<{name}>{value}</{name}>"),
            _ => panic!("{entry} is no setting"),
        }
    }
    let parts = parts.concat();
    let first = socket(0, "Subject") + &socket(1, "Verb");
    format!(r#"<verb Label="{label}"{attributes}>{settings}{parts}{first}</verb>"#)
}

/// `kind` may go on with attributes: `Actor Presence="ABSENT"`.
pub fn socket(index: usize, kind: &str) -> String {
    let (kind, attributes) = kind.split_once(' ').unwrap_or((kind, ""));
    format!(r#"<socket Index="{index}" Type="{kind}" {attributes}></socket>"#)
}

pub fn worded_socket(index: usize, kind: &str, label: &str, suffix: &str) -> String {
    let scripts =
        script("suffix", "WordsocketText", suffix) + &script("script", "WordsocketText", label);
    socket(index, kind).replace("></", &format!(">{scripts}</"))
}

/// A Consequence, or within a Role, an emotional reaction.
pub fn effect(source: &str) -> String {
    format!("<script>{}</script>", token(&mut &*source))
}

pub fn abort_if(source: &str) -> String {
    script("abort", "AbortIf", source)
}

pub fn role(name: &str, condition: &str, parts: &[String]) -> String {
    format!(
        r#"<role Label="{name}">{}{}</role>"#,
        script("script", "AssumeRoleIf", condition),
        parts.concat()
    )
}

/// Each socket's word is a group, or one constant, perhaps followed by ` by ` and its Desirable.
pub fn option(label: &str, words: &[(usize, &str)]) -> String {
    weighed_option(label, "true", "0", words)
}

pub fn weighed_option(
    label: &str,
    only_if: &str,
    inclination: &str,
    words: &[(usize, &str)],
) -> String {
    let specs = |&(index, word): &(usize, &str)| {
        let (group, desirable) = word.split_once(" by ").unwrap_or((word, "0"));
        let group = match group.split_once(':').filter(|_| !group.contains('(')) {
            Some((kind, _)) => format!("{kind}2Group({group})"),
            None => group.into(),
        };
        let scripts =
            script("script", "AcceptableWords", &group) + &script("script", "Desirable", desirable);
        format!(r#"<socketSpecs Index="{index}">{scripts}</socketSpecs>"#)
    };
    format!(
        r#"<option Label="{label}">{}{}{}</option>"#,
        script("acceptable", "OptionAcceptable", only_if),
        script("desirable", "Desirable", inclination),
        words.iter().map(specs).collect::<String>()
    )
}

fn script(tag: &str, root: &str, source: &str) -> String {
    format!(r#"<{tag}><token Label="{root}">{}</token></{tag}>"#, token(&mut &*source))
}

fn token(rest: &mut &str) -> String {
    let source = rest.trim_start();
    let end = match source.strip_prefix('"') {
        Some(text) => text.find('"').unwrap() + 2,
        None => source.find(['(', ',', ')']).unwrap_or(source.len()),
    };
    let head;
    (head, *rest) = source.split_at(end);
    let (head, comment) = head.split_once('#').unwrap_or((head, ""));
    let attributes = match (head, head.split_once(':')) {
        (">", _) => r#"Label="TopGreaterThanBottom(Number)""#.into(),
        ("<", _) => r#"Label="TopLessThanBottom(BNumber)""#.into(),
        _ if head.starts_with('"') => format!(r#"Label="TextConstant" Arg={head}"#),
        _ if head.starts_with('$') => format!(r#"Parameter="true" Arg="{}""#, &head[1..]),
        _ if head.parse::<f32>().is_ok() => format!(r#"Label="BNumberConstant" Arg="{head}""#),
        (_, Some((kind, name))) => format!(r#"Label="{kind}Constant" Arg="{name}""#),
        _ => format!(r#"Label="{head}""#),
    };
    let mut arguments = String::new();
    if rest.starts_with('(') {
        while !rest.starts_with(')') {
            *rest = &rest[1..];
            arguments += &token(rest);
        }
        *rest = &rest[1..];
    }
    format!("<token {attributes}><Description>{comment}</Description>{arguments}</token>")
}
