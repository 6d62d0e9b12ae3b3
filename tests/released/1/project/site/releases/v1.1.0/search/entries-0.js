crdbookShard("entries-0", [["colour","What it looks like.",[["spec.colour",[0]]]],
["size","How large.",[["spec.size",[0]]]],
["spec","What it should be.",[["spec",[0]]]]]);
