"""Who are the brokers of an office, and does it matter how often people write?"""

from pathlib import Path

import networkx as nx
import pandas as pd

import drbc

table = pd.read_csv(Path(__file__).with_name("office.csv"))
office = nx.from_pandas_edgelist(table, edge_attr="messages")

betweenness = nx.betweenness_centrality(office, backend="drbc")
for role in sorted(office, key=betweenness.get, reverse=True)[:3]:
    print(f"{role}: {office.degree(role)} contacts, on {betweenness[role]:.0%} of the routes")

# News travels faster between people who write often, so a strong tie is a short one.
[(broker, _)] = drbc.rank(office, top=1, strength="messages")
print(f"Counting messages, the main broker is {broker}")
