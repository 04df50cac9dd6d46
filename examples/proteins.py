"""Which proteins are the bottlenecks of a network, and do they depend on its doubtful links?"""

from pathlib import Path

import pandas as pd

import drbc

links = pd.read_csv(Path(__file__).with_name("proteins.tsv"), sep="\t")

for confidence in (400, 900):
    trusted = links[links["combined_score"] >= confidence]
    bottlenecks = [protein for protein, _ in drbc.rank(trusted, top="10%")]
    print(f"{len(trusted)} links score {confidence} or more: {', '.join(bottlenecks)}")
