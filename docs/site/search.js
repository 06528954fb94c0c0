// Rewrites a query on its way to the theme's search worker. As typed, `--memory` is a syntax error
// there, and `Room.act` finds every section that has either of its two parts.
(() => {
  const QUERY = 2;
  const post = Worker.prototype.postMessage;

  // The index has no punctuation, and each Chinese character is a word of its own.
  const PART = /\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}_]|\.(?=\d)|\b-\b)+/gu;
  const FILLER = /^(a|an|do|for|how|i|in|is|my|of|the|to)$/i;

  // `+` requires a part. `*` stands for any letters, and for a hyphen, at which a query would split.
  function rewrite(word) {
    const parts = (word.match(PART) ?? []).map((part) => part.replaceAll("-", "*"));
    return parts.length > 1 ? `+${parts.join(" +")}*` : parts.join("");
  }

  Worker.prototype.postMessage = function (message, ...rest) {
    if (message?.type === QUERY) {
      const words = message.data.split(/\s+/).filter((word) => !FILLER.test(word));
      message = { ...message, data: words.map(rewrite).join(" ") };
    }
    post.call(this, message, ...rest);
  };
})();
