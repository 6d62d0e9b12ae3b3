crdbookShard("entries-0", [["log.level","",[["spec.ports.log\\.level",[1]]]],
["mode","How fast.",[["spec.mode",[1]]]],
["phase","",[["status.phase",[1]]]],
["ports","Where it listens.",[["spec.ports",[1]]]],
["size","How large.",[["spec.size",[1]]]],
["spec","What it should be.",[["spec",[1]]]],
["status","What it is.",[["status",[1]]]]]);
