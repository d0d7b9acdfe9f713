% Logical forms from spacy_lfis, format version 1: rules first, then one block of facts a document.
% Try:  ?- did(Who, Verb, What).

lfis_format_version(1).

% Facts of the parse. They are incremental, so that the tables below follow assert and retract.
:- dynamic((document/2, sentence/4, span/4, predicate/5, sense/3, predicative/2, denied/1,
    alternative/3, event/2, role/3, asserted/1, negated/1, modal/2, tense/2, voice/2, mood/2,
    entity/2, pronoun/1, determiner/2, grammatical_number/2, group/2, member_of/2,
    compound_head/2, lfis_marked/3, lfis_part_of/2) as (incremental, abstract(0), discontiguous)).

% Facts of the discourse. The rules read the first two: retract those to ask of the parse alone.
:- dynamic((same_as/2, includes/2, possessor/2, anchor/2, status/3)
    as (incremental, abstract(0), discontiguous)).

% Names and values, as the entity and triple tables have them.
:- dynamic((named/2, value/4) as (incremental, abstract(0), discontiguous)).

% kind_of(+Variable, ?Name): further names for an entity or event, from WordNet or from you.
:- dynamic(kind_of/2 as (incremental, abstract(0), discontiguous)).
:- multifile(kind_of/2).

% What a chain of mentions comes to is worked out once, so that a query is linear in its length.
:- table (lfis_first/2, lfis_names/2, lfis_properties/2, lfis_before_pronouns/2) as incremental.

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
        lfis_marked(Whole, Role, Filler)
    ),
    lfis_member(Filler, X, Certainty),
    Certainty \== excluded.

% name_of(+Variable, -Name): its entity's name, its value or its word. A pronoun has its antecedent's.
name_of(X, Name) :-
    lfis_referent(X, Y, _),
    lfis_word(Y, Name).

% is_a(?Variable, ?Name): every word that the text, or kind_of/2, has for an entity or event.
is_a(X, Name) :-
    ( entity(X, _) ; event(X, _) ),
    lfis_first(X, First),
    lfis_names(First, Names),
    lfis_among(Name, Names).

% corefers(+Variable, ?Other): same_as/2 in either direction, over any number of steps or none.
corefers(X, Y) :-
    lfis_first(X, First),
    lfis_anaphor(First, Y).

% property(?Variable, ?Name): an adjective or adverb that the text claims of an entity or event.
property(X, Name) :-
    ( entity(X, _) ; event(X, _) ),
    lfis_first(X, First),
    lfis_properties(First, Names),
    lfis_among(Name, Names).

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

% predicate/5 by its first variable. Only with all else unbound does SWI-Prolog index the list.
lfis_about(X, P, Name, Pos, Others, Rule) :-
    predicate(P0, Name0, Pos0, [X|Others0], Rule0),
    P = P0, Name = Name0, Pos = Pos0, Others = Others0, Rule = Rule0.

lfis_word(X, Name) :-
    ( lfis_named(X, Word) -> true ; entity(X, Word) -> true ; event(X, Word) ),
    Name = Word.

lfis_named(X, Name) :- named(X, Name), ( pronoun(X) -> once(same_as(X, _)) ; true ).

% An apposition gives a variable several nouns.
lfis_noun(X, Name) :- lfis_about(X, _, Name, n, _, _).

lfis_equated(X, X).
lfis_equated(X, Y) :-
    role(E, subject, X),
    event(E, be),
    standing(E, fact),
    role(E, object, Object),
    lfis_member(Object, Y, surely).

lfis_first(X, First) :-
    (   same_as(X, Antecedent) -> lfis_first(Antecedent, First) ; First = X ).

lfis_among(Name, Names) :-
    (   var(Name) -> member(Name, Names) ; memberchk(Name, Names) ).

lfis_names(First, Names) :-
    findall(Name, (
        lfis_anaphor(First, Mention),
        lfis_equated(Mention, Y),
        ( Z = Y ; compound_head(Y, Z) ),
        ( lfis_word(Z, Name) ; entity(Z, Name) ; lfis_noun(Z, Name) ; kind_of(Z, Name) )
    ), All),
    list_to_set(All, Names).

lfis_properties(First, Names) :-
    findall(Name, (
        lfis_anaphor(First, Y),
        lfis_within(Y, Whole),
        lfis_about(Whole, P, Name, Pos, _, _),
        memberchk(Pos, [a, r]),
        \+ denied(P),
        \+ alternative(P, _, _),
        forall(predicative(P, E), standing(E, fact)),
        forall(event(Y, _), standing(Y, fact))
    ), All),
    list_to_set(All, Names).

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
    lfis_about(X, P, _, _, _, Rule),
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
        \+ lfis_named(Y, _),
        ( lfis_part_of(Y, Z) *-> true ; lfis_named_antecedent(Y, Z) )
    *-> lfis_referent(Z, [Y|Passed], Referent, Inner),
        (   Outer == surely -> Certainty = Inner ; Certainty = Outer )
    ;   Referent = Y, Certainty = Outer
    ).

lfis_named_antecedent(X, Z) :-
    pronoun(X),
    lfis_before_pronouns(X, Named),
    member(Z, Named).

lfis_before_pronouns(X, Named) :-
    (   entity(X, Word), memberchk(Word, ['I', me, myself, you, yourself, we, us, ourselves])
    ->  Named = []
    ;   same_as(X, Y)
    ->  (   pronoun(Y) -> lfis_before_pronouns(Y, Named) ; Named = [Y] )
    ;   findall(Z, includes(X, Z), Named)
    ).
