% Logical forms from spacy_lfis, format version 1: rules first, then one block of facts a document.
% Try:  ?- did(Who, Verb, What).

lfis_format_version(1).

% Facts of the parse.
:- dynamic((document/2, sentence/4, span/4, predicate/5, sense/3, predicative/2, denied/1,
    alternative/3, event/2, role/3, asserted/1, negated/1, modal/2, tense/2, voice/2, mood/2,
    entity/2, pronoun/1, determiner/2, grammatical_number/2, group/2, member_of/2,
    compound_head/2)).
:- discontiguous((document/2, sentence/4, span/4, predicate/5, sense/3, predicative/2, denied/1,
    alternative/3, event/2, role/3, asserted/1, negated/1, modal/2, tense/2, voice/2, mood/2,
    entity/2, pronoun/1, determiner/2, grammatical_number/2, group/2, member_of/2,
    compound_head/2)).

% Facts of the discourse. The rules read the first two: retract those to ask of the parse alone.
:- dynamic((same_as/2, includes/2, possessor/2, anchor/2, status/3)).
:- discontiguous((same_as/2, includes/2, possessor/2, anchor/2, status/3)).

% kind_of(+Variable, ?Name): further names for an entity or event, from WordNet or from you.
:- dynamic(kind_of/2).
:- multifile(kind_of/2).
:- discontiguous(kind_of/2).

% did(?Who, ?Verb), did(?Who, ?Verb, ?What), did(?Who, ?Verb, ?What, ?Event)
% What the text claims to happen. A name left open is filled in by name_of/2; a name that you give
% is tested by is_a/2. did/2 asks for no object, and did/4 gives `none` for an empty slot.
did(Who, Verb) :-
    distinct(E-Who, (stated(Who, Verb, _, fact, E), Who \== none)).
did(Who, Verb, What) :-
    did(Who, Verb, What, _),
    What \== none.
did(Who, Verb, What, E) :-
    stated(Who, Verb, What, fact, E).

% stated(?Who, ?Verb, ?What, ?Standing, ?Event)
% Every event, claimed or not. The standing is that of these members: "or" makes a fact unasserted,
% and "tea but not coffee" is negated for the coffee.
stated(Who, Verb, What, Standing, E) :-
    distinct(E-Who-What-Standing, (
        event(E, Name),
        (   var(Verb) -> Verb = Name ; once(is_a(E, Verb)) ),
        lfis_slot(E, subject, Who, Subject),
        lfis_slot(E, object, What, Object),
        standing(E, Whole),
        lfis_standing(Whole, [Subject, Object], Own),
        Standing = Own
    )).

% standing(?Event, ?Standing): fact, negated, unasserted or unasserted_negated.
standing(E, Standing) :-
    event(E, _),
    (   asserted(E)
    ->  (   negated(E) -> Standing = negated ; Standing = fact )
    ;   (   negated(E) -> Standing = unasserted_negated ; Standing = unasserted )
    ).

% participant(?Event, ?Role, ?Variable)
% Like role/3, with each member for a group. A role may also be a preposition.
participant(E, Role, X) :-
    event(E, _),
    (   role(E, Role, Filler)
    ;   lfis_within(E, Whole),
        predicate(_, Role, none, [Whole, Filler], preposition)
    ),
    lfis_member(Filler, X, Certainty),
    Certainty \== excluded.

% name_of(+Variable, -Name): its word, or for a third-person pronoun that of its antecedent.
name_of(X, Name) :-
    lfis_referent(X, Y, _),
    lfis_word(Y, Name).

% is_a(?Variable, ?Name): every word that the text, or kind_of/2, has for an entity or event.
is_a(X, Name) :-
    ( entity(X, _) ; event(X, _) ),
    distinct(Name, (
        corefers(X, Mention),
        lfis_equated(Mention, Y),
        ( Z = Y ; compound_head(Y, Z) ),
        ( lfis_word(Z, Name) ; lfis_noun(Z, Name) ; kind_of(Z, Name) )
    )).

% corefers(+Variable, ?Other): same_as/2 in either direction, over any number of steps or none.
corefers(X, Y) :-
    (   same_as(X, Antecedent) -> corefers(Antecedent, Y) ; lfis_anaphor(X, Y) ).

% property(?Variable, ?Name): an adjective or adverb that the text claims of an entity or event.
property(X, Name) :-
    ( entity(X, _) ; event(X, _) ),
    distinct(Name, (
        corefers(X, Y),
        lfis_within(Y, Whole),
        predicate(P, Name, Pos, [Whole|_], _),
        memberchk(Pos, [a, r]),
        \+ denied(P),
        \+ alternative(P, _, _),
        forall(predicative(P, E), standing(E, fact)),
        forall(event(Y, _), standing(Y, fact))
    )).

% source(?Thing, ?DocumentId, ?SentenceNumber, ?SentenceText), for a variable or a predicate.
source(Thing, Id, Number, Text) :-
    span(Thing, S, _, _),
    sentence(S, Document, Number, Text),
    document(Document, Id).

% text_of(?Thing, ?Text): the words behind a variable or a predicate.
text_of(Thing, Text) :-
    span(Thing, S, Start, End),
    span(S, S, Offset, _),
    sentence(S, _, _, Sentence),
    Before is Start - Offset,
    Length is End - Start,
    sub_atom(Sentence, Before, Length, _, Text).

% The rules below are private.

lfis_standing(fact, Certainties, negated) :- memberchk(excluded, Certainties), !.
lfis_standing(fact, Certainties, unasserted) :- memberchk(possibly, Certainties), !.
lfis_standing(unasserted, Certainties, unasserted_negated) :- memberchk(excluded, Certainties), !.
lfis_standing(Standing, _, Standing).

lfis_slot(E, Role, Name, Certainty) :-
    (   role(E, Role, Filler)
    ->  lfis_filler_name(Filler, Name, Certainty)
    ;   Name = none, Certainty = surely
    ).

lfis_filler_name(X, Name, Certainty) :-
    var(Name), !,
    lfis_referent(X, Y, Certainty),
    (   lfis_word(Y, Word) -> Name = Word ; Name = unknown ).
lfis_filler_name(X, Name, Certainty) :-
    (   lfis_member(X, Y, Certainty) ; lfis_referent(X, Y, Certainty) ),
    (   lfis_word(Y, _) -> once(is_a(Y, Name)) ; Name = unknown ).

lfis_word(X, Name) :- ( entity(X, Word) -> true ; event(X, Word) ), Name = Word.

% An apposition gives a variable several nouns.
lfis_noun(X, Name) :- predicate(_, Name, n, [X|_], _).

lfis_equated(X, X).
lfis_equated(X, Y) :-
    role(E, subject, X),
    event(E, be),
    standing(E, fact),
    role(E, object, Object),
    lfis_member(Object, Y, surely).

lfis_anaphor(X, X).
lfis_anaphor(X, Z) :- same_as(Y, X), lfis_anaphor(Y, Z).

% Down from a group to its members: `surely`, `possibly` through an "or", or `excluded`.
lfis_member(X, Member, Certainty) :-
    (   group(X, Conjunction)
    ->  member_of(Y, X),
        lfis_member(Y, Member, Inner),
        (   lfis_excluded(Y) -> Certainty = excluded
        ;   Conjunction == or, Inner == surely -> Certainty = possibly
        ;   Certainty = Inner
        )
    ;   Member = X, Certainty = surely
    ).

lfis_excluded(X) :- determiner(X, no).
lfis_excluded(X) :-
    predicate(P, _, _, [X|_], Rule),
    denied(P),
    memberchk(Rule, [noun, pronoun, compound]).

% Up from a member to the groups that hold it for certain.
lfis_within(X, X).
lfis_within(X, Whole) :-
    member_of(X, Group),
    \+ group(Group, or),
    lfis_within(Group, Whole).

% Through groups, pronouns and "three of", down to the nouns that say who is meant.
lfis_referent(X, Referent, Certainty) :-
    lfis_referent(X, [], Referent, Certainty).
lfis_referent(X, Passed, Referent, Certainty) :-
    lfis_member(X, Y, Outer),
    (   \+ memberchk(Y, Passed),
        ( lfis_part_of(Y, Z) *-> true ; lfis_named_antecedent(Y, Z) )
    *-> lfis_referent(Z, [Y|Passed], Referent, Inner),
        (   Outer == surely -> Certainty = Inner ; Certainty = Outer )
    ;   Referent = Y, Certainty = Outer
    ).

lfis_part_of(X, Whole) :-
    predicate(_, of, none, [X, Whole], _),
    entity(X, Word),
    entity(Whole, _),
    (   lfis_quantity(Word) -> true ; forall(sub_atom(Word, _, 1, _, C), char_type(C, digit(_))) ).

lfis_quantity(Word) :-
    memberchk(Word, [all, any, both, each, either, neither, none, some, many, much, most, few,
        several, half, lot, plenty, couple, group, dozen, hundred, thousand, million,
        one, two, three, four, five, six, seven, eight, nine, ten]).

lfis_named_antecedent(X, Z) :-
    pronoun(X),
    \+ ( entity(X, Word), memberchk(Word, ['I', me, myself, you, yourself, we, us, ourselves]) ),
    (   same_as(X, Y)
    ->  (   pronoun(Y) -> lfis_named_antecedent(Y, Z) ; Z = Y )
    ;   includes(X, Z)
    ).

% Document 1
document(d1, 'talk').

sentence(d1_s1, d1, 1, '     Ada bought a red house.').
span(d1_s1, d1_s1, 0, 28).
predicate(d1_s1_p1, 'Ada', n, [d1_s1_x1], 'noun').
span(d1_s1_p1, d1_s1, 5, 8).
sense(d1_s1_x1, 'Ada', 'ada%1:27:00::').
predicate(d1_s1_p2, 'buy', v, [d1_s1_e1, d1_s1_x1, d1_s1_x2], 'verb').
span(d1_s1_p2, d1_s1, 9, 15).
sense(d1_s1_e1, 'buy', 'buy%2:40:00::').
predicate(d1_s1_p3, 'red', a, [d1_s1_x2], 'adjective').
span(d1_s1_p3, d1_s1, 18, 21).
sense(d1_s1_x2, 'red', 'red%5:00:01:chromatic:00').
predicate(d1_s1_p4, 'house', n, [d1_s1_x2], 'noun').
span(d1_s1_p4, d1_s1, 22, 27).
sense(d1_s1_x2, 'house', 'house%1:06:00::').
event(d1_s1_e1, 'buy').
span(d1_s1_e1, d1_s1, 5, 27).
role(d1_s1_e1, subject, d1_s1_x1).
role(d1_s1_e1, object, d1_s1_x2).
asserted(d1_s1_e1).
tense(d1_s1_e1, 'past').
voice(d1_s1_e1, 'active').
mood(d1_s1_e1, 'statement').
entity(d1_s1_x1, 'Ada').
span(d1_s1_x1, d1_s1, 5, 8).
grammatical_number(d1_s1_x1, 'singular').
entity(d1_s1_x2, 'house').
span(d1_s1_x2, d1_s1, 16, 27).
determiner(d1_s1_x2, 'a').
grammatical_number(d1_s1_x2, 'singular').

sentence(d1_s2, d1, 2, 'She did not paint the door.\n     ').
span(d1_s2, d1_s2, 29, 62).
predicate(d1_s2_p1, 'she', none, [d1_s2_x1], 'pronoun').
span(d1_s2_p1, d1_s2, 29, 32).
pronoun(d1_s2_x1).
predicate(d1_s2_p2, 'paint', v, [d1_s2_e1, d1_s2_x1, d1_s2_x2], 'verb').
span(d1_s2_p2, d1_s2, 41, 46).
sense(d1_s2_e1, 'paint', 'paint%2:35:00::').
predicate(d1_s2_p3, 'door', n, [d1_s2_x2], 'noun').
span(d1_s2_p3, d1_s2, 51, 55).
sense(d1_s2_x2, 'door', 'door%1:06:00::').
event(d1_s2_e1, 'paint').
span(d1_s2_e1, d1_s2, 29, 55).
role(d1_s2_e1, subject, d1_s2_x1).
role(d1_s2_e1, object, d1_s2_x2).
asserted(d1_s2_e1).
negated(d1_s2_e1).
tense(d1_s2_e1, 'past').
voice(d1_s2_e1, 'active').
mood(d1_s2_e1, 'statement').
entity(d1_s2_x1, 'she').
span(d1_s2_x1, d1_s2, 29, 32).
grammatical_number(d1_s2_x1, 'singular').
entity(d1_s2_x2, 'door').
span(d1_s2_x2, d1_s2, 47, 55).
determiner(d1_s2_x2, 'the').
grammatical_number(d1_s2_x2, 'singular').

sentence(d1_s3, d1, 3, 'The baker and the tailor may visit it.').
span(d1_s3, d1_s3, 62, 100).
predicate(d1_s3_p1, 'baker', n, [d1_s3_x1], 'noun').
span(d1_s3_p1, d1_s3, 66, 71).
sense(d1_s3_x1, 'baker', 'baker%1:18:01::').
predicate(d1_s3_p2, 'and', none, [d1_s3_x2, d1_s3_x1, d1_s3_x3], 'coordination').
span(d1_s3_p2, d1_s3, 72, 75).
group(d1_s3_x2, 'and').
member_of(d1_s3_x1, d1_s3_x2).
member_of(d1_s3_x3, d1_s3_x2).
predicate(d1_s3_p3, 'tailor', n, [d1_s3_x3], 'noun').
span(d1_s3_p3, d1_s3, 80, 86).
sense(d1_s3_x3, 'tailor', 'tailor%1:18:00::').
predicate(d1_s3_p4, 'visit', v, [d1_s3_e1, d1_s3_x2, d1_s3_x4], 'verb').
span(d1_s3_p4, d1_s3, 91, 96).
sense(d1_s3_e1, 'visit', 'visit%2:41:02::').
predicate(d1_s3_p5, 'it', none, [d1_s3_x4], 'pronoun').
span(d1_s3_p5, d1_s3, 97, 99).
pronoun(d1_s3_x4).
event(d1_s3_e1, 'visit').
span(d1_s3_e1, d1_s3, 62, 99).
role(d1_s3_e1, subject, d1_s3_x2).
role(d1_s3_e1, object, d1_s3_x4).
modal(d1_s3_e1, 'may').
voice(d1_s3_e1, 'active').
mood(d1_s3_e1, 'statement').
entity(d1_s3_x1, 'baker').
span(d1_s3_x1, d1_s3, 62, 71).
determiner(d1_s3_x1, 'the').
grammatical_number(d1_s3_x1, 'singular').
entity(d1_s3_x2, 'and').
span(d1_s3_x2, d1_s3, 62, 86).
grammatical_number(d1_s3_x2, 'plural').
entity(d1_s3_x3, 'tailor').
span(d1_s3_x3, d1_s3, 76, 86).
determiner(d1_s3_x3, 'the').
grammatical_number(d1_s3_x3, 'singular').
entity(d1_s3_x4, 'it').
span(d1_s3_x4, d1_s3, 97, 99).
grammatical_number(d1_s3_x4, 'singular').

sentence(d1_s4, d1, 4, 'They sell bread or cake.\n').
span(d1_s4, d1_s4, 101, 126).
predicate(d1_s4_p1, 'they', none, [d1_s4_x1], 'pronoun').
span(d1_s4_p1, d1_s4, 101, 105).
pronoun(d1_s4_x1).
predicate(d1_s4_p2, 'sell', v, [d1_s4_e1, d1_s4_x1, d1_s4_x3], 'verb').
span(d1_s4_p2, d1_s4, 106, 110).
sense(d1_s4_e1, 'sell', 'sell%2:40:00::').
predicate(d1_s4_p3, 'bread', n, [d1_s4_x2], 'noun').
span(d1_s4_p3, d1_s4, 111, 116).
sense(d1_s4_x2, 'bread', 'bread%1:13:00::').
predicate(d1_s4_p4, 'or', none, [d1_s4_x3, d1_s4_x2, d1_s4_x4], 'coordination').
span(d1_s4_p4, d1_s4, 117, 119).
group(d1_s4_x3, 'or').
member_of(d1_s4_x2, d1_s4_x3).
member_of(d1_s4_x4, d1_s4_x3).
predicate(d1_s4_p5, 'cake', n, [d1_s4_x4], 'noun').
span(d1_s4_p5, d1_s4, 120, 124).
sense(d1_s4_x4, 'cake', 'cake%1:13:00::').
event(d1_s4_e1, 'sell').
span(d1_s4_e1, d1_s4, 101, 124).
role(d1_s4_e1, subject, d1_s4_x1).
role(d1_s4_e1, object, d1_s4_x3).
asserted(d1_s4_e1).
tense(d1_s4_e1, 'present').
voice(d1_s4_e1, 'active').
mood(d1_s4_e1, 'statement').
entity(d1_s4_x1, 'they').
span(d1_s4_x1, d1_s4, 101, 105).
grammatical_number(d1_s4_x1, 'plural').
entity(d1_s4_x2, 'bread').
span(d1_s4_x2, d1_s4, 111, 116).
grammatical_number(d1_s4_x2, 'singular').
entity(d1_s4_x3, 'or').
span(d1_s4_x3, d1_s4, 111, 124).
entity(d1_s4_x4, 'cake').
span(d1_s4_x4, d1_s4, 120, 124).
grammatical_number(d1_s4_x4, 'singular').

% Document 1: from information_status, not from the parse
status(d1_s1_x1, 'new', 'none').
status(d1_s1_x2, 'new', 'none').
status(d1_s2_x1, 'old', 'ident').
status(d1_s2_x2, 'mediated', 'bridging').
status(d1_s3_x2, 'new', 'none').
status(d1_s3_x1, 'new', 'none').
status(d1_s3_x3, 'new', 'none').
status(d1_s3_x4, 'old', 'ident').
status(d1_s4_x1, 'old', 'ident').
status(d1_s4_x3, 'new', 'none').
status(d1_s4_x2, 'new', 'none').
status(d1_s4_x4, 'new', 'none').
same_as(d1_s2_x1, d1_s1_x1).
same_as(d1_s3_x4, d1_s1_x2).
same_as(d1_s4_x1, d1_s3_x2).
anchor(d1_s2_x2, d1_s1_x2).
