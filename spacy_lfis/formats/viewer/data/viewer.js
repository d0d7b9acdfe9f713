(() => {
  let undo = [];

  function mark(elements, name) {
    for (const element of elements) {
      element.classList.add(name);
      undo.push(() => element.classList.remove(name));
    }
  }

  function describe(element, text) {
    const detail = element.closest(".lfis").querySelector(".detail");
    const before = detail.textContent;
    detail.textContent = text;
    undo.push(() => (detail.textContent = before));
  }

  // "4-9 12-15" stands for the words that start in either range of characters.
  function wordsIn(scope, places) {
    const ranges = places.split(" ").map((place) => place.split("-").map(Number));
    return [...scope.querySelectorAll("[data-char]")].filter((word) =>
      ranges.some(([start, end]) => start <= +word.dataset.char && +word.dataset.char < end));
  }

  function uses(element, name) {
    const variables = element.closest("section").querySelectorAll("var");
    return [...variables].filter((variable) => variable.textContent === name);
  }

  function showVariable(variable) {
    const name = variable.textContent;
    const words = wordsIn(variable.closest("section"), variable.dataset.words);
    mark([...words, ...uses(variable, name)], "lit");
    const text = words.map((word) => word.textContent).join(" ");
    describe(variable, `${name}: ${text || "implied, with no words of its own"}`);
  }

  function showPhrase(phrase) {
    mark([phrase], "pointed");
    mark(uses(phrase, phrase.dataset.variable), "lit");
    describe(phrase, phrase.title);
    const place = phrase.dataset.antecedent;
    if (!place) return;
    const article = phrase.closest("article");
    const phrases = article.querySelectorAll(`.np[data-at="${place}"]`);
    // An antecedent that is a clause has no box of its own.
    mark(phrases.length ? phrases : wordsIn(article, place), "antecedent");
  }

  function point(event) {
    undo.forEach((step) => step());
    undo = [];
    const target = event.target.closest?.(".lfis var, .lfis .np");
    if (target) (target.matches("var") ? showVariable : showPhrase)(target);
  }

  // A notebook runs this once for each viewer in it. The same listener is only ever added once.
  window.lfisPoint ??= point;
  document.addEventListener("mouseover", window.lfisPoint);
  document.addEventListener("focusin", window.lfisPoint);
})();
