//! Why an Actor believes an account or does not, and how it has spread.

use std::collections::{HashMap, HashSet};

use greenroom_engine::Story;
use greenroom_engine::belief::{Certainty, Discounted, Support, Verdict, Weighing};
use greenroom_engine::ids::{ActorId, EventId};
use greenroom_engine::state::{Claim, Telling};
use greenroom_engine::story::Honesty;

use super::Voice;
use super::line::{SpanStyle, StyledLine, say};

/// What one Actor makes of one account.
#[derive(Clone, Debug)]
pub struct Belief {
    pub actor: ActorId,
    pub account: EventId,
    pub verdict: Verdict,
    /// "Bram hears that Ada robbed Eli (Cleo's lie, by way of Dov), and doubts it"
    pub headline: StyledLine,
    /// "Bram doubts it", to follow the headline of another who heard the same.
    pub brief: StyledLine,
    /// "for: Cleo's word weighs 0.6"
    pub reasons: Vec<StyledLine>,
}

/// One Actor in the tree of an account's spread.
#[derive(Clone, Debug)]
pub struct SpreadNode {
    /// 0 for a source. She had it from the nearest node above that is less deep.
    pub depth: usize,
    pub actor: ActorId,
    /// "made it up", "was lied to at 11:58 pm, in Event 4"
    pub how: StyledLine,
}

/// "true", "mistaken" or "a lie".
pub fn honesty_label(honesty: Honesty) -> &'static str {
    match honesty {
        Honesty::True => "true",
        Honesty::Mistaken => "mistaken",
        Honesty::Lie => "a lie",
    }
}

/// Each account that has been told, in the order in which it first was.
pub fn accounts_told(story: &Story) -> Vec<EventId> {
    let accounts = story.history().tellings().iter().map(|telling| telling.account);
    accounts.collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

impl Belief {
    /// Why an Actor believes an account as things stand, or why not.
    pub fn now(story: &Story, actor: ActorId, account: EventId) -> Self {
        let (voice, weighing) = (Voice::new(story), story.weigh_account(actor, account));
        let stance = match weighing.verdict {
            Verdict::Certain(certainty) if certainty.affirms() => " knows that ",
            Verdict::Certain(_) => " knows better than to think that ",
            Verdict::Believed => " believes that ",
            Verdict::Doubted => " doubts that ",
            Verdict::Unheard => " has not heard that ",
        };
        let headline = say![strong_name(voice, actor), stance, story.account_text(account)];
        Self::new(voice, actor, account, headline, &weighing)
    }

    /// How she weighed an account that she had just been told.
    pub(super) fn on_hearing(
        voice: Voice,
        actor: ActorId,
        account: EventId,
        weighing: &Weighing,
    ) -> Self {
        let mut tellings = voice.story.history().tellings().iter();
        let telling = tellings.rfind(|it| (it.listener, it.account) == (actor, account));
        let outcome = say![", and ", reception(weighing.verdict)];
        let origin = telling.map(|telling| say![" (", provenance(voice, telling), ")"]);
        let text = voice.story.account_text(account);
        let headline = say![strong_name(voice, actor), " hears that ", text, origin, outcome];
        Self::new(voice, actor, account, headline, weighing)
    }

    fn new(
        voice: Voice,
        actor: ActorId,
        account: EventId,
        headline: StyledLine,
        weighing: &Weighing,
    ) -> Self {
        let hers = voice.about(actor);
        let reasons = match weighing.verdict {
            Verdict::Certain(certainty) => vec![first_hand(hers, actor, certainty)],
            Verdict::Unheard => {
                let (her, she_has) = (hers.object(actor), hers.does(actor, "has"));
                vec![say!["nobody has told ", her, ", and ", she_has, " not seen it"]]
            }
            Verdict::Believed | Verdict::Doubted => {
                let sources = |support| sources(hers, actor, support);
                let against = weighing.rivals.iter().map(|it| {
                    say!["against: ", claim_text(voice, &it.claim), ": ", sources(&it.support)]
                });
                let support = say!["for: ", sources(&weighing.support)];
                let remark = remark(voice, account, weighing).map(Into::into);
                [support].into_iter().chain(against).chain(remark).collect()
            }
        };
        let brief = say![strong_name(voice, actor), " ", reception(weighing.verdict)];
        Self { actor, account, verdict: weighing.verdict, headline, brief, reasons }
    }
}

/// What an author may not expect of a weighing.
fn remark(voice: Voice, account: EventId, weighing: &Weighing) -> Option<&'static str> {
    let (story, weight) = (voice.story, Support::total(&weighing.support));
    let against = weighing.rivals.iter().map(|it| Support::total(&it.support)).fold(0.0, f32::max);
    if story.history().claim(account).is_some_and(|it| it.minute > Some(story.facts().minute)) {
        Some("that time has not come yet, so nobody can know better")
    } else if weight > 0.0 && weight == against {
        Some("a tie, so neither is believed: one more source, or a Credence, would settle it")
    } else {
        None
    }
}

fn reception(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Certain(certainty) if certainty.affirms() => "knows it already",
        Verdict::Certain(_) => "knows better",
        Verdict::Believed => "believes it",
        Verdict::Doubted | Verdict::Unheard => "doubts it",
    }
}

fn strong_name(voice: Voice, actor: ActorId) -> StyledLine {
    SpanStyle::Strong.write(voice.program().name(actor))
}

fn claim_text(voice: Voice, claim: &Claim) -> String {
    voice.story.intern(claim.clone()).map(|id| voice.story.account_text(id)).unwrap_or_default()
}

fn first_hand(voice: Voice, actor: ActorId, certainty: Certainty) -> StyledLine {
    let (she, knows, was) =
        (voice.subject(actor), voice.does(actor, "knows"), voice.does(actor, "was"));
    match certainty {
        Certainty::Witnessed(event) => {
            let did_it = voice.story.history()[event].sentence.subject == actor;
            say![she, if did_it { " did it, in " } else { " witnessed " }, voice.event(event)]
        }
        Certainty::WitnessedOtherwise(event) => {
            say!["it clashes with ", voice.event(event), ", which ", she, " knows at first hand"]
        }
        Certainty::Noticed => say![was, " there"],
        Certainty::DeniesFalsehood => say![knows, " better than what it denies"],
        Certainty::NoticedElsewhere(other, stage, minute) => {
            let seen = claim_text(voice, &Claim::whereabouts(other, stage, minute));
            say![knows, " at first hand that ", seen]
        }
        Certainty::DidNot => say![knows, " where ", was, ", and what ", she, " did"],
        Certainty::WouldHaveNoticed => say![was, " there, and noticed no such thing"],
    }
}

/// "Cleo 0.5, Dov 1"
fn sources(voice: Voice, actor: ActorId, support: &[Support]) -> StyledLine {
    let each = support.iter().map(|&Support { source, weight, .. }| {
        let why = weight.err().map(|why| match why {
            Discounted::Herself => say![" (it began with ", voice.object(actor), ")"],
            Discounted::Inconsistent(other) => {
                let other = voice.story.account_text(other);
                say![" (who also gave ", voice.object(actor), " “", other, "”)"]
            }
            Discounted::Refuted => say![" (", voice.does(actor, "knows"), " better)"],
        });
        say![voice.possessive(source), " word weighs ", voice.value(weight.unwrap_or(0.0)), why]
    });
    StyledLine::joined(each, ", ")
}

/// "Cleo's lie, by way of Dov"
fn provenance(voice: Voice, telling: &Telling) -> StyledLine {
    let (story, all) = (voice.story, voice.story.history().tellings());
    let chain = std::iter::successors(Some(telling), |it| Some(&all[it.parent? as usize]));
    let mut chain: Vec<_> = chain.collect();
    let first = chain.pop().unwrap_or(telling);
    let origin = match (story.honesty(telling), first.is_sincere) {
        (Honesty::True, true) => say!["true, from ", voice.value(first.teller)],
        (Honesty::True, false) => say![voice.possessive(first.teller), " lucky guess"],
        (_, true) => say![voice.possessive(first.teller), " mistake"],
        (_, false) => say![voice.possessive(first.teller), " lie"],
    };
    if chain.is_empty() {
        return origin;
    }
    let tellers = StyledLine::listing(chain.iter().rev().map(|it| voice.value(it.teller)));
    let doubt = if telling.is_sincere { "" } else { ", who did not believe it" };
    say![origin, ", by way of ", tellers, doubt]
}

/// Who told an account to whom, depth first from each source. A repeat is left out.
pub fn spread(story: &Story, account: EventId) -> Vec<SpreadNode> {
    let (voice, all, mut seen) = (Voice::new(story), story.history().tellings(), HashSet::new());
    let mut children = HashMap::<u32, Vec<u32>>::new();
    let mut roots = indexmap::IndexMap::<ActorId, Vec<u32>>::new();
    for (position, telling) in (0..).zip(all).filter(|(_, it)| it.account == account) {
        if seen.insert((telling.teller, telling.listener, telling.parent)) {
            match telling.parent.filter(|&parent| all[parent as usize].account == account) {
                Some(parent) => children.entry(parent).or_default().push(position),
                None => roots.entry(telling.teller).or_default().push(position),
            }
        }
    }
    let mut nodes = Vec::new();
    for (teller, told) in roots {
        let first = &all[told[0] as usize];
        let how = match (first.parent, first.is_sincere) {
            (Some(_), _) => say!["drew it from what ", voice.value(first.source), " said"],
            (None, true) => "knew it at first hand".into(),
            (None, false) => "made it up".into(),
        };
        nodes.push(SpreadNode { depth: 0, actor: teller, how });
        let mut stack: Vec<_> = told.into_iter().rev().map(|position| (1, position)).collect();
        while let Some((depth, position)) = stack.pop() {
            let telling = &all[position as usize];
            let event = telling.during.filter(|event| !event.is_claim());
            let told = match story.honesty(telling) {
                Honesty::True => "was told the truth",
                Honesty::Mistaken => "was told it in good faith",
                Honesty::Lie if telling.parent.is_some() => "had it from a doubter",
                Honesty::Lie => "was lied to",
            };
            let event = event.map(|it| say![", in ", voice.value(it)]);
            let how = say![told, " at ", voice.time(telling.minute), event];
            nodes.push(SpreadNode { depth, actor: telling.listener, how });
            let below = children.remove(&position).unwrap_or_default();
            stack.extend(below.into_iter().rev().map(|child| (depth + 1, child)));
        }
    }
    nodes
}
