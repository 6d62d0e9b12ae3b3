crdbookShard("index", {"entries":[[0,143]],"guides":[],"kinds":[["example.com","Widget","v1",["widgets","widget"],"A Widget holds things."]],"pages":[[0,"v1"]],"terms":[["be",183]]});
