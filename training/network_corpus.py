"""The token streams and the vocabulary of train_network.py."""

from collections import Counter
from pathlib import Path

import torch
from torch import Tensor

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
RESERVED_TOKENS = ["<start>", "<name>", "<unknown>"]
# Words that share this many leading letters share a part of their embedding.
STEM_LENGTH = 5


class Corpus:
    """The lines of all sources as one stream of indexes into `spellings`."""

    def __init__(self, arguments: list[str]) -> None:
        """Each argument is TOKENS:WEIGHT, where TOKENS is a file that `pack tokens` wrote."""
        indexes = {"<start>": 0}
        streams, weights = [], []
        for argument in arguments:
            path, _, weight = argument.rpartition(":")
            with Path(path).open(encoding="utf-8") as file:
                tokens = (token for line in file for token in ["<start>", *line.split()])
                stream = [indexes.setdefault(token, len(indexes)) for token in tokens]
            streams.append(torch.tensor(stream, dtype=torch.long))
            weights.append(torch.full([len(stream)], float(weight), dtype=torch.double))
        self.spellings = list(indexes)
        self.stream = torch.cat(streams).to(DEVICE)
        self.weights = torch.cat(weights).to(DEVICE)

    def count_words(self) -> tuple[dict[str, float], set[str]]:
        """Returns the weighted count of each lower-case word, and those that are usually names."""
        size = len(self.spellings)
        is_word = torch.tensor([text[0].isalpha() for text in self.spellings], device=DEVICE)
        totals = self.stream.bincount(self.weights, size).tolist()
        after_word = self.stream[1:][is_word[self.stream[:-1]]].bincount(minlength=size).tolist()
        counts: dict[str, float] = {}
        capital_votes: Counter[str] = Counter()
        for text, total, votes in zip(self.spellings, totals, after_word):
            counts[text.lower()] = counts.get(text.lower(), 0) + total
            capital_votes[text.lower()] += votes if text[0].isupper() else -votes
        return counts, set(+capital_votes)

    def sample_epoch(self, exponent: float) -> Tensor:
        """Returns shuffled lines, each sampled in proportion to a power of its weight."""
        starts = (self.stream == 0).nonzero().flatten()
        lengths = starts.diff(append=starts.new_tensor([len(self.stream)]))
        repeats = self.weights[starts] ** exponent + torch.rand(len(starts), device=DEVICE)
        lines = torch.repeat_interleave(repeats.long())
        lines = lines[torch.randperm(len(lines), device=DEVICE)]
        starts, lengths = starts[lines], lengths[lines]
        shifts = (starts + lengths - lengths.cumsum(0)).repeat_interleave(lengths)
        return self.stream[shifts + torch.arange(len(shifts), device=DEVICE)]


class Vocabulary:
    """Frequent tokens have their own ids. The rest map to a class: a suffix, name or unknown."""

    def __init__(
        self, corpus: Corpus, token_count: int, suffix_count: int, class_pseudo_count: float
    ) -> None:
        counts, proper_names = corpus.count_words()
        by_count = sorted(counts.keys() - RESERVED_TOKENS, key=lambda word: (-counts[word], word))
        frequent = by_count[: token_count - suffix_count - len(RESERVED_TOKENS)]
        rare = [word for word in by_count[len(frequent) :] if word not in proper_names]
        suffixes = Counter(word[-n:] for word in rare for n in (1, 2, 3) if len(word) > n + 1)
        self.names = [*RESERVED_TOKENS, *frequent]
        self.names += [f"<-{suffix}>" for suffix, _ in suffixes.most_common(suffix_count)]
        ids = {name: index for index, name in enumerate(self.names)}
        classes, stems, probabilities = list(ids.values()), list(ids.values()), [0.0] * len(ids)
        stem_ids: dict[str, int] = {}
        for word in by_count:
            names = ["<name>"] if word in proper_names else [f"<-{word[-n:]}>" for n in (3, 2, 1)]
            class_id = next((ids[name] for name in names if name in ids), ids["<unknown>"])
            index = ids.setdefault(word, class_id)
            if word.isalpha() and index != class_id:
                classes[index] = class_id
                stems[index] = stem_ids.setdefault(word[:STEM_LENGTH], index)
                probabilities[index] = class_pseudo_count / (class_pseudo_count + counts[word])
        self.ids = torch.tensor([ids[text.lower()] for text in corpus.spellings], device=DEVICE)
        self.classes = torch.tensor(classes, device=DEVICE)
        self.stems = torch.tensor(stems, device=DEVICE)
        self.class_probabilities = torch.tensor(probabilities, device=DEVICE)

    def encode_stream(self, stream: Tensor) -> Tensor:
        """Maps a Corpus's indexes to ids, and replaces some words with their classes at random."""
        ids = self.ids[stream]
        is_class = torch.rand(len(ids), device=DEVICE) < self.class_probabilities[ids]
        return torch.where(is_class, self.classes[ids], ids)
