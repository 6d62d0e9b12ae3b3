crdbookShard("words", "level log loglevel mode phase ports size spec status turbo workers");
