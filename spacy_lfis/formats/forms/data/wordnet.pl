% From WordNet 3.0, Copyright 2006 by Princeton University, and not from the text.
:- dynamic((word_sense/5, synset_word/2, hypernym/2, gloss/3, gloss_predicate/5)).
:- discontiguous((word_sense/5, synset_word/2, hypernym/2, gloss/3, gloss_predicate/5)).

% concept(?Variable, ?SenseKey, ?Synset): each sense that the text's words give a variable.
concept(X, Key, Synset) :-
    predicate(_, Name, Pos, [X|_], _),
    (   sense(X, Name, Tag) *-> true ; Tag = none ),
    word_sense(Name, Pos, Tag, Key, Synset).

kind_of(X, Word) :-
    concept(X, _, Synset),
    lfis_broader([Synset], [], Broader),
    synset_word(Broader, Word).

% implied(?Variable, ?Name, ?Pos, ?Arguments)
% What surely follows from the definition of a word that the text claims of Variable. Something
% that only the definition mentions is some(Variable, SenseKey, Local).
implied(X, Name, Pos, Arguments) :-
    concept(X, Key, _),
    gloss(Key, Head, _),
    lfis_claimed(X, Key),
    gloss_predicate(Key, Name, Pos, Locals, surely),
    maplist(lfis_bound(X, Key, Head), Locals, Arguments).

lfis_claimed(X, Key) :-
    forall(event(X, _), standing(X, fact)),
    \+ determiner(X, no),
    word_sense(Word, Pos, _, Key, _),
    (   memberchk(Pos, [a, r]) -> property(X, Word) ; true ),
    !.

lfis_bound(X, Key, Head, Local, Value) :-
    (   Head = [Local|_] -> Found = X
    ;   Head = [_, Local|_], role(X, subject, Filler) -> Found = Filler
    ;   Head = [_, _, Local], role(X, object, Filler) -> Found = Filler
    ;   Found = some(X, Key, Local)
    ),
    Value = Found.

% WordNet 3.0's verbs have a cycle of hypernyms, so the walk remembers where it has been.
lfis_broader([Synset|Rest], Seen, Broader) :-
    (   memberchk(Synset, Seen)
    ->  lfis_broader(Rest, Seen, Broader)
    ;   (   Broader = Synset
        ;   findall(Above, hypernym(Synset, Above), Next, Rest),
            lfis_broader(Next, [Synset|Seen], Broader)
        )
    ).
