"""Which junctions carry a town's shortest trips, and where do those go when a bridge closes?"""

from pathlib import Path

import networkx as nx
import pandas as pd

import drbc

# For a real town: town = osmnx.graph_from_place(...), whose lengths are called "length".
table = pd.read_csv(Path(__file__).with_name("streets.csv"))
town = nx.from_pandas_edgelist(table, "from", "to", "metres", create_using=nx.MultiDiGraph)


def show_busiest(title: str) -> None:
    print(title)
    for junction, share in drbc.rank(town, top=3, weight="metres", normalized=True):
        print(f"  {junction}: {share:.0%} of all trips")


show_busiest("Today")
bridge = ("Market & Bridge", "Church & Bridge")
town.remove_edges_from([bridge, bridge[::-1]])
show_busiest("With the main bridge closed")
