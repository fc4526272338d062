BEGIN TRANSACTION;
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        record TEXT NOT NULL
    , checksum INTEGER);
INSERT INTO "games" VALUES(1,'{"game":"pig","players":["Åsa","Bo"],"options":{"goal":100,"lose":"turn"},"opening":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":0,"Bo":0},"pot":0,"winners":[]},"state":{"game":"pig","over":true,"turn":null,"dice":0,"scores":{"Åsa":104,"Bo":0},"pot":0,"winners":["Åsa"]},"date":"2026-12-31","reason":{"id":"first to {goal}","params":{"goal":100},"plural":null},"simulated":false,"ended_early":false,"joined":[],"rounds_won":[],"left_out":false,"deleted":false,"seconds_played":0.03992406999998366,"thrown_at":0.03992406999998366,"paused":false,"mends":[],"undone":[],"company":{},"takes_final_hands":false,"key":"9806cee68126b5c9","renames":[],"was_reopened":false}',2307858377);
INSERT INTO "games" VALUES(2,'{"game":"pig","players":["Åsa","Bo"],"options":{"goal":100,"lose":"turn"},"opening":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":0,"Bo":0},"pot":0,"winners":[]},"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":0,"Bo":0},"pot":0,"winners":[]},"date":"2026-12-31","reason":null,"simulated":false,"ended_early":false,"joined":[],"rounds_won":[],"left_out":false,"deleted":false,"seconds_played":0.004745140999943942,"thrown_at":0.004745140999943942,"paused":false,"mends":[],"undone":[["roll 6","tablet"]],"company":{},"takes_final_hands":false,"key":"e79cb3ae095f5b30","renames":[],"was_reopened":false}',640845996);
CREATE TABLE live (
        version INTEGER NOT NULL,
        game INTEGER REFERENCES games
    , checksum INTEGER);
INSERT INTO "live" VALUES(1798708167111,2,1526350395);
CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        record TEXT NOT NULL, checksum INTEGER,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,1,'{"text":"roll 6","source":"tablet","version":1798708167088,"player":"Åsa","round":1,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":0,"Bo":0},"pot":0,"winners":[]}}',2699280892);
INSERT INTO "moves" VALUES(1,2,'{"text":"roll 2","source":"tablet","version":1798708167089,"player":"Åsa","round":1,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":0,"Bo":0},"pot":0,"winners":[]}}',556249142);
INSERT INTO "moves" VALUES(1,3,'{"text":"stop","source":"tablet","version":1798708167090,"player":"Åsa","round":1,"events":[{"kind":"scored","sentence":{"id":"{name} gains {amount}","params":{"name":"Åsa","amount":{"id":"{n} point","params":{"n":8},"plural":"{n} points"}},"plural":null},"reason":{"id":"banks the turn","params":{},"plural":null},"player":"Åsa","amount":8}],"state":{"game":"pig","over":false,"turn":"Bo","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}',2396680724);
INSERT INTO "moves" VALUES(1,4,'{"text":"roll 1","source":"tablet","version":1798708167091,"player":"Bo","round":1,"events":[{"kind":"scored","sentence":{"id":"{name} gains nothing","params":{"name":"Bo"},"plural":null},"reason":{"id":"threw {numbers}","params":{"numbers":[1]},"plural":null},"player":"Bo"}],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}',325534681);
INSERT INTO "moves" VALUES(1,5,'{"text":"roll 6","source":"tablet","version":1798708167092,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}',1480417605);
INSERT INTO "moves" VALUES(1,6,'{"text":"roll 6","source":"tablet","version":1798708167093,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}',788390589);
INSERT INTO "moves" VALUES(1,7,'{"text":"roll 6","source":"tablet","version":1798708167094,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}',3220586233);
INSERT INTO "moves" VALUES(1,8,'{"text":"roll 6","source":"tablet","version":1798708167095,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}',732677946);
INSERT INTO "moves" VALUES(1,9,'{"text":"roll 6","source":"tablet","version":1798708167096,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}',1481533668);
INSERT INTO "moves" VALUES(1,10,'{"text":"roll 6","source":"tablet","version":1798708167097,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}',964704673);
INSERT INTO "moves" VALUES(1,11,'{"text":"roll 6","source":"tablet","version":1798708167098,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}',3055944848);
INSERT INTO "moves" VALUES(1,12,'{"text":"roll 6","source":"tablet","version":1798708167099,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}',3236333416);
INSERT INTO "moves" VALUES(1,13,'{"text":"roll 6","source":"tablet","version":1798708167100,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}',2664568056);
INSERT INTO "moves" VALUES(1,14,'{"text":"roll 6","source":"tablet","version":1798708167101,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}',11975894);
INSERT INTO "moves" VALUES(1,15,'{"text":"roll 6","source":"tablet","version":1798708167102,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}',1934824200);
INSERT INTO "moves" VALUES(1,16,'{"text":"roll 6","source":"tablet","version":1798708167103,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}',93556976);
INSERT INTO "moves" VALUES(1,17,'{"text":"roll 6","source":"tablet","version":1798708167104,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}',2493009076);
INSERT INTO "moves" VALUES(1,18,'{"text":"roll 6","source":"tablet","version":1798708167105,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}',12957047);
INSERT INTO "moves" VALUES(1,19,'{"text":"roll 6","source":"tablet","version":1798708167106,"player":"Åsa","round":2,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":8,"Bo":0},"pot":0,"winners":[]}}',1931483817);
INSERT INTO "moves" VALUES(1,20,'{"text":"roll 6","source":"tablet","version":1798708167107,"player":"Åsa","round":2,"events":[{"kind":"scored","sentence":{"id":"{name} gains {amount}","params":{"name":"Åsa","amount":{"id":"{n} point","params":{"n":96},"plural":"{n} points"}},"plural":null},"reason":{"id":"banks the turn","params":{},"plural":null},"player":"Åsa","amount":96}],"state":{"game":"pig","over":true,"turn":null,"dice":0,"scores":{"Åsa":104,"Bo":0},"pot":0,"winners":["Åsa"]}}',1274849855);
INSERT INTO "moves" VALUES(2,1,'{"text":"roll 5","source":"tablet","version":1798708167109,"player":"Åsa","round":1,"events":[],"state":{"game":"pig","over":false,"turn":"Åsa","dice":1,"scores":{"Åsa":0,"Bo":0},"pot":0,"winners":[]}}',1455357746);
CREATE TABLE settings (
        name TEXT PRIMARY KEY,
        value TEXT NOT NULL
    , checksum INTEGER) WITHOUT ROWID;
INSERT INTO "settings" VALUES('colours','{"Åsa":4}',1106243630);
INSERT INTO "settings" VALUES('edits','3',3027274770);
INSERT INTO "settings" VALUES('evening','{"games":[1,2],"earlier":[],"time":1798708167.3433936,"uptime":937.861719507}',2023095878);
CREATE TABLE totals (
        what TEXT NOT NULL,
        whose TEXT NOT NULL,
        count INTEGER NOT NULL, checksum INTEGER,
        PRIMARY KEY (what, whose)
    ) WITHOUT ROWID;
INSERT INTO "totals" VALUES('face','1',1,1626354622);
INSERT INTO "totals" VALUES('face','2',1,1656131047);
INSERT INTO "totals" VALUES('face','6',17,3687914627);
INSERT INTO "totals" VALUES('played','Bo',1,2139478537);
INSERT INTO "totals" VALUES('played','Åsa',1,2419055852);
INSERT INTO "totals" VALUES('won','Åsa',1,1610629128);
CREATE INDEX unfinished ON games (id)
    WHERE NOT json_extract(record, '$.state.over') AND NOT json_extract(record, '$.ended_early');
CREATE INDEX deleted ON games (id) WHERE json_extract(record, '$.deleted');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',2);
COMMIT;
PRAGMA user_version = 4;
