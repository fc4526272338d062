BEGIN TRANSACTION;
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        record TEXT NOT NULL
    );
INSERT INTO "games" VALUES(1,'{"game":"pig","players":["Åsa","Bo"],"options":{"goal":100,"lose":"turn"},"opening":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":0,"Bo":0},"pot":0,"winners":[]},"state":{"game":"pig","over":true,"turn":null,"dice":0,"scores":{"Åsa":104,"Bo":0},"pot":0,"winners":["Åsa"]},"date":"2026-12-29","reason":{"id":"first to {goal}","params":{"goal":100},"plural":null},"simulated":false,"ended_early":false,"joined":[],"rounds_won":[],"left_out":false,"deleted":false,"seconds_played":0.2500520769999639,"thrown_at":0.2500520769999639,"paused":false,"mends":[],"undone":[],"company":{}}');
INSERT INTO "games" VALUES(2,'{"game":"pig","players":["Åsa","Bo"],"options":{"goal":100,"lose":"turn"},"opening":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":0,"Bo":0},"pot":0,"winners":[]},"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":0,"Bo":0},"pot":0,"winners":[]},"date":"2026-12-29","reason":null,"simulated":false,"ended_early":false,"joined":[],"rounds_won":[],"left_out":false,"deleted":false,"seconds_played":0.028275032001147338,"thrown_at":0.028275032001147338,"paused":false,"mends":[],"undone":[["roll 6","tablet"]],"company":{}}');
CREATE TABLE live (
        version INTEGER NOT NULL,
        game INTEGER REFERENCES games
    );
INSERT INTO "live" VALUES(1798584581350,2);
CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        record TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,1,'{"text":"roll 6","source":"tablet","version":1798584581327,"player":"Åsa","round":1,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":0,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,2,'{"text":"roll 2","source":"tablet","version":1798584581328,"player":"Åsa","round":1,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":0,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,3,'{"text":"stop","source":"tablet","version":1798584581329,"player":"Åsa","round":1,"events":[{"kind":"scored","sentence":{"id":"{name} gains {amount}","params":{"name":"Åsa","amount":{"id":"{n} point","params":{"n":8},"plural":"{n} points"}},"plural":null},"reason":{"id":"banks the turn","params":{},"plural":null},"player":"Åsa","amount":8}],"state":{"game":"pig","over":false,"turn":"Bo","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,4,'{"text":"roll 1","source":"tablet","version":1798584581330,"player":"Bo","round":1,"events":[{"kind":"scored","sentence":{"id":"{name} gains nothing","params":{"name":"Bo"},"plural":null},"reason":{"id":"threw {numbers}","params":{"numbers":[1]},"plural":null},"player":"Bo"}],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,5,'{"text":"roll 6","source":"tablet","version":1798584581331,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,6,'{"text":"roll 6","source":"tablet","version":1798584581332,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,7,'{"text":"roll 6","source":"tablet","version":1798584581333,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,8,'{"text":"roll 6","source":"tablet","version":1798584581334,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,9,'{"text":"roll 6","source":"tablet","version":1798584581335,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,10,'{"text":"roll 6","source":"tablet","version":1798584581336,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,11,'{"text":"roll 6","source":"tablet","version":1798584581337,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,12,'{"text":"roll 6","source":"tablet","version":1798584581338,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,13,'{"text":"roll 6","source":"tablet","version":1798584581339,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,14,'{"text":"roll 6","source":"tablet","version":1798584581340,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,15,'{"text":"roll 6","source":"tablet","version":1798584581341,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,16,'{"text":"roll 6","source":"tablet","version":1798584581342,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,17,'{"text":"roll 6","source":"tablet","version":1798584581343,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,18,'{"text":"roll 6","source":"tablet","version":1798584581344,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,19,'{"text":"roll 6","source":"tablet","version":1798584581345,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}');
INSERT INTO "moves" VALUES(1,20,'{"text":"roll 6","source":"tablet","version":1798584581346,"player":"Åsa","round":2,"events":[{"kind":"scored","sentence":{"id":"{name} gains {amount}","params":{"name":"Åsa","amount":{"id":"{n} point","params":{"n":96},"plural":"{n} points"}},"plural":null},"reason":{"id":"banks the turn","params":{},"plural":null},"player":"Åsa","amount":96}],"state":{"game":"pig","over":true,"turn":null,"dice":0,"scores":{"Åsa":104,"Bo":0},"pot":0,"winners":["Åsa"]}}');
INSERT INTO "moves" VALUES(2,1,'{"text":"roll 5","source":"tablet","version":1798584581348,"player":"Åsa","round":1,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":0,"Bo":0},"pot":0,"winners":[]}}');
CREATE TABLE settings (
        name TEXT PRIMARY KEY,
        value TEXT NOT NULL
    ) WITHOUT ROWID;
INSERT INTO "settings" VALUES('colours','{"Åsa":4}');
INSERT INTO "settings" VALUES('edits','3');
INSERT INTO "settings" VALUES('evening','{"games":[1,2],"earlier":[],"time":1798584581.9500315,"uptime":4330.564645241}');
CREATE TABLE totals (
        what TEXT NOT NULL,
        whose TEXT NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (what, whose)
    ) WITHOUT ROWID;
INSERT INTO "totals" VALUES('face','1',1);
INSERT INTO "totals" VALUES('face','2',1);
INSERT INTO "totals" VALUES('face','6',17);
INSERT INTO "totals" VALUES('played','Bo',1);
INSERT INTO "totals" VALUES('played','Åsa',1);
INSERT INTO "totals" VALUES('won','Åsa',1);
CREATE INDEX unfinished ON games (id)
    WHERE NOT json_extract(record, '$.state.over') AND NOT json_extract(record, '$.ended_early');
CREATE INDEX deleted ON games (id) WHERE json_extract(record, '$.deleted');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',2);
COMMIT;
PRAGMA user_version = 3;
