"""Trains the LSTM that rescores candidates, and writes it as text (docs/packs.md).

Its input is the output of `ninekey pack tokens`. Needs PyTorch, and uses a CUDA device if there is
one. The network is self-normalizing, so the engine can score a few words without computing a
softmax over the vocabulary.
"""

import argparse
import lzma
import sys
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn

from network_corpus import DEVICE, Corpus, Vocabulary

SEQUENCE_LENGTH = 32
# Embeddings are most of the file, and need fewer bits than the gates.
MAX_EMBEDDING_VALUE = 31
MAX_GATE_VALUE = 127
# This last part of training has the weights of the sources, and the rest has their square roots.
ADAPTATION_FRACTION = 0.15


class Options(NamedTuple):
    """Each is a command-line option."""

    epochs: int = 8
    batch_size: int = 96
    noise_count: int = 512
    token_count: int = 16384
    suffix_count: int = 900
    embedding_size: int = 64
    hidden_size: int = 192
    dropout: float = 0.1
    weight_decay: float = 0.05
    # A word with this count is replaced by its class half of the time, which trains the class.
    class_pseudo_count: float = 6
    rate: float = 0.005
    # A network.txt.xz of the same embedding and hidden sizes, to start from.
    initial: str = ""


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, frequency: Tensor, vocabulary: Vocabulary, options: Options) -> None:
        super().__init__()
        self.vocabulary, self.noise_count = vocabulary, options.noise_count
        self.log_frequency = frequency.log()
        self.noise = frequency**0.6 / (frequency**0.6).sum()
        self.embeddings = nn.Parameter(torch.randn(len(frequency), options.embedding_size) * 0.1)
        self.stems = nn.Parameter(torch.zeros_like(self.embeddings))
        self.biases = nn.Parameter(torch.zeros(len(frequency)))
        self.dropout = nn.Dropout(options.dropout)
        self.lstm = nn.LSTM(options.embedding_size, options.hidden_size)
        self.output = nn.Linear(options.hidden_size, options.embedding_size)

    def compute_embeddings(self, ids: Tensor) -> Tensor:
        """Adds the embeddings of each word's class and stem to its own, which helps rare words."""
        lookup, classes = nn.functional.embedding, self.vocabulary.classes[ids]
        class_embeddings = lookup(classes, self.embeddings) * (classes != ids)[:, None]
        stem_embeddings = lookup(self.vocabulary.stems[ids], self.stems)
        return lookup(ids, self.embeddings) + class_embeddings + stem_embeddings

    def forward(self, batch: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the sampled cross-entropy, and the mean square of the log partition function."""
        batch_size = batch.shape[1]
        samples = torch.multinomial(self.noise, self.noise_count, replacement=True)
        ids = torch.cat([batch.flatten(), samples])
        embeddings = self.compute_embeddings(ids)
        biases = self.biases.index_select(0, ids) + self.log_frequency[ids]
        targets, noise = slice(batch_size, -self.noise_count), slice(-self.noise_count, None)
        inputs = self.dropout(embeddings[: SEQUENCE_LENGTH * batch_size])
        hidden = self.lstm(inputs.view(SEQUENCE_LENGTH, batch_size, -1))[0]
        state = self.output(self.dropout(hidden.flatten(0, 1)))
        log_expected_counts = (self.noise[samples] * self.noise_count).log()
        noise_logits = torch.addmm(biases[noise] - log_expected_counts, state, embeddings[noise].T)
        noise_logits = noise_logits.masked_fill_(ids[targets, None] == samples, -30)
        target_logits = (state * embeddings[targets]).sum(1) + biases[targets]
        log_partition = torch.logaddexp(target_logits, noise_logits.exp_().sum(1).log())
        return (log_partition - target_logits).mean(), log_partition.square().mean()


def load_network(network: Network, path: Path) -> None:
    """Reads what `main` wrote. A token that the file lacks starts as its class."""
    rows: dict[str, list[list[float]]] = {}
    for line in lzma.decompress(path.read_bytes()).decode().splitlines():
        name, bias, scale, *values = line.split()
        row = [int(bias) / 2**11, *(int(value) * int(scale) / 2**19 for value in values)]
        rows.setdefault(name, []).append(row)
    lstm, output, vocabulary = network.lstm, network.output, network.vocabulary
    gates, outputs = torch.tensor(rows["<gate>"]), torch.tensor(rows["<output>"])
    names, classes = vocabulary.names, vocabulary.classes.cpu()
    tokens = torch.tensor([
        (rows.get(name) or rows.get(names[class_id]) or rows["<unknown>"])[0]
        for name, class_id in zip(names, classes.tolist())
    ])
    has_class = classes != torch.arange(len(names))
    for parameter, values in (
        (lstm.bias_ih_l0, gates[:, 0] / 2),
        (lstm.bias_hh_l0, gates[:, 0] / 2),
        (lstm.weight_ih_l0, gates[:, 1 : 1 + lstm.input_size]),
        (lstm.weight_hh_l0, gates[:, 1 + lstm.input_size :]),
        (output.bias, outputs[:, 0]),
        (output.weight, outputs[:, 1:]),
        (network.biases, tokens[:, 0]),
        (network.embeddings, (tokens - tokens[classes] * has_class[:, None])[:, 1:]),
    ):
        parameter.data.copy_(values)


def train_network(corpus: Corpus, vocabulary: Vocabulary, options: Options) -> Network:
    stream = vocabulary.encode_stream(corpus.sample_epoch(1))
    counts = stream.bincount(minlength=len(vocabulary.names)) + 1
    network = Network(counts / counts.sum(), vocabulary, options)
    network.to(DEVICE)
    if options.initial:
        load_network(network, Path(options.initial))
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.99), fused=True)
    for epoch in range(options.epochs):
        is_adapting = epoch + 1 > options.epochs * (1 - ADAPTATION_FRACTION)
        stream = vocabulary.encode_stream(corpus.sample_epoch(1 if is_adapting else 0.5))
        windows = stream.unfold(0, SEQUENCE_LENGTH + 1, SEQUENCE_LENGTH)
        batches = windows.tensor_split(max(1, len(windows) // options.batch_size))
        total_loss = torch.zeros([], device=DEVICE)
        for index, batch in enumerate(batches):
            progress = (epoch + index / len(batches)) / options.epochs
            rate = options.rate * min(progress * 100 + 0.01, 1.4 * (1 - progress), 1)
            loss, normalization_loss = network(batch.T)
            network.zero_grad()
            (loss + 0.1 * normalization_loss).backward()
            nn.utils.clip_grad_norm_(network.lstm.parameters(), 1)
            optimizer.param_groups[0].update(lr=rate, weight_decay=options.weight_decay)
            optimizer.step()
            total_loss += loss.detach()
        print(f"epoch {epoch + 1}: loss {total_loss.item() / len(batches):.3f}", file=sys.stderr)
    return network


def write_rows(names: list[str], weights: Tensor, biases: Tensor, max_value: int) -> None:
    weights = weights.detach()
    scales = (weights.abs().amax(1) / max_value * 2**19).round().clamp(1, 65535)
    rows = (weights * 2**19 / scales[:, None]).round().clamp(-127, 127).int()
    for name, bias, scale, row in zip(names, biases.tolist(), scales.int().tolist(), rows.tolist()):
        print(f"{name}\t{round(bias * 2**11)} {scale} {' '.join(map(str, row))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", metavar="TOKENS:WEIGHT")
    for name, kind in Options.__annotations__.items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=kind, default=argparse.SUPPRESS)
    arguments = vars(parser.parse_args())
    corpus, options = Corpus(arguments.pop("sources")), Options(**arguments)
    torch.manual_seed(1)
    torch.set_float32_matmul_precision("high")

    vocabulary = Vocabulary(
        corpus, options.token_count, options.suffix_count, options.class_pseudo_count
    )
    network = train_network(corpus, vocabulary, options)

    lstm, output = network.lstm, network.output
    gates = torch.cat([lstm.weight_ih_l0, lstm.weight_hh_l0], 1)
    write_rows(["<gate>"] * len(gates), gates, lstm.bias_ih_l0 + lstm.bias_hh_l0, MAX_GATE_VALUE)
    write_rows(["<output>"] * len(output.bias), output.weight, output.bias, MAX_GATE_VALUE)
    embeddings = network.compute_embeddings(torch.arange(len(vocabulary.names), device=DEVICE))
    write_rows(vocabulary.names, embeddings, network.biases, MAX_EMBEDDING_VALUE)


if __name__ == "__main__":
    main()
