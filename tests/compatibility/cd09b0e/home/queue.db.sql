-- The chats, people and ballots are invented.
BEGIN TRANSACTION;
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('3f636957-b096-4074-ad9b-88c5e38e0e87','1',1798236266000,1798236266000,'jurybox');
CREATE TABLE dbos_migrations (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "dbos_migrations" VALUES(142);
CREATE TABLE "durable_object_state" (
    "application_name" TEXT NOT NULL,
    "object_name" TEXT NOT NULL,
    "object_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "serialization" TEXT,
    "updated_at" INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY ("application_name", "object_name", "object_id", "key")
);
CREATE TABLE "external_objects" (
    "object_key" TEXT NOT NULL,
    "store_id" TEXT NOT NULL,
    "workflow_uuid" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    PRIMARY KEY ("store_id", "object_key")
);
CREATE TABLE notifications (
    message_uuid TEXT NOT NULL DEFAULT (hex(randomblob(16))) PRIMARY KEY,
    destination_uuid TEXT NOT NULL,
    topic TEXT,
    message TEXT NOT NULL,
    created_at_epoch_ms INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000), "serialization" TEXT DEFAULT NULL, "consumed" BOOLEAN NOT NULL DEFAULT FALSE, consumed_by_function_id INTEGER,
    FOREIGN KEY (destination_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE "operation_outputs" (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    function_name TEXT NOT NULL DEFAULT '',
    output TEXT,
    error TEXT,
    child_workflow_id TEXT,
    started_at_epoch_ms INTEGER,
    completed_at_epoch_ms INTEGER,
    serialization TEXT,
    application_name TEXT DEFAULT NULL,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY (workflow_uuid, function_id)
);
CREATE TABLE queues (
    queue_id TEXT PRIMARY KEY DEFAULT (hex(randomblob(16))),
    name TEXT NOT NULL UNIQUE,
    concurrency INTEGER,
    worker_concurrency INTEGER,
    rate_limit_max INTEGER,
    rate_limit_period_sec REAL,
    priority_enabled BOOLEAN NOT NULL DEFAULT FALSE,
    partition_queue BOOLEAN NOT NULL DEFAULT FALSE,
    polling_interval_sec REAL NOT NULL DEFAULT 1.0,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL, "partition_concurrency" INTEGER DEFAULT NULL, "partition_worker_concurrency" INTEGER DEFAULT NULL, "partition_rate_limit_max" INTEGER DEFAULT NULL, "partition_rate_limit_period_sec" REAL DEFAULT NULL);
INSERT INTO "queues" VALUES('AA62C9BCC23E4E6743F74AD96C91F984','telegram',NULL,40,NULL,NULL,1,1,0.25,1798236266000,1798236266647,'jurybox',NULL,5,NULL,NULL);
CREATE TABLE streams (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    "offset" INTEGER NOT NULL, function_id INTEGER NOT NULL DEFAULT 0, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key, "offset"),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events_history (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, function_id, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid)
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_input (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    inputs TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_input" VALUES('688c6aa7e7c548b3b378f5fa57921c52','gASVRwAAAAAAAAB9lCiMBGFyZ3OUjAh0ZWxlZ3JhbZSMIDY4OGM2YWE3ZTdjNTQ4YjNiMzc4ZjVmYTU3OTIxYzUylIaUjAZrd2FyZ3OUfZR1Lg==',1798236274000);
INSERT INTO "workflow_input" VALUES('870f4e9368b449bea6b7aabe136d7f04','gASVRwAAAAAAAAB9lCiMBGFyZ3OUjAh0ZWxlZ3JhbZSMIDg3MGY0ZTkzNjhiNDQ5YmVhNmI3YWFiZTEzNmQ3ZjA0lIaUjAZrd2FyZ3OUfZR1Lg==',1798236274000);
INSERT INTO "workflow_input" VALUES('ba7efb4a826f480f826526b032d11f70','gASVRwAAAAAAAAB9lCiMBGFyZ3OUjAh0ZWxlZ3JhbZSMIGJhN2VmYjRhODI2ZjQ4MGY4MjY1MjZiMDMyZDExZjcwlIaUjAZrd2FyZ3OUfZR1Lg==',1798236274000);
INSERT INTO "workflow_input" VALUES('b5ccf3813c9440ffa980432cea78e92d','gASVRwAAAAAAAAB9lCiMBGFyZ3OUjAh0ZWxlZ3JhbZSMIGI1Y2NmMzgxM2M5NDQwZmZhOTgwNDMyY2VhNzhlOTJklIaUjAZrd2FyZ3OUfZR1Lg==',1798236274000);
INSERT INTO "workflow_input" VALUES('af89f6752e0a464dbca24864596ae2d3-deep','gASVTAAAAAAAAAB9lCiMBGFyZ3OUjAh0ZWxlZ3JhbZSMJWFmODlmNjc1MmUwYTQ2NGRiY2EyNDg2NDU5NmFlMmQzLWRlZXCUhpSMBmt3YXJnc5R9lHUu',1798236275000);
INSERT INTO "workflow_input" VALUES('8cabf311f79b4b77aca04b9410ed982a','gASVRwAAAAAAAAB9lCiMBGFyZ3OUjAh0ZWxlZ3JhbZSMIDhjYWJmMzExZjc5YjRiNzdhY2EwNGI5NDEwZWQ5ODJhlIaUjAZrd2FyZ3OUfZR1Lg==',1798236275000);
INSERT INTO "workflow_input" VALUES('9b0620e4fb22466ba910ee263e4a5e45','gASVRwAAAAAAAAB9lCiMBGFyZ3OUjAh0ZWxlZ3JhbZSMIDliMDYyMGU0ZmIyMjQ2NmJhOTEwZWUyNjNlNGE1ZTQ1lIaUjAZrd2FyZ3OUfZR1Lg==',1798236275000);
INSERT INTO "workflow_input" VALUES('12b10aa00ac84e8da7079b98c770f76f','gASVRwAAAAAAAAB9lCiMBGFyZ3OUjAh0ZWxlZ3JhbZSMIDEyYjEwYWEwMGFjODRlOGRhNzA3OWI5OGM3NzBmNzZmlIaUjAZrd2FyZ3OUfZR1Lg==',1798236275000);
INSERT INTO "workflow_input" VALUES('6b4144fac08f414bb7638cf215f0daab','gASVRwAAAAAAAAB9lCiMBGFyZ3OUjAh0ZWxlZ3JhbZSMIDZiNDE0NGZhYzA4ZjQxNGJiNzYzOGNmMjE1ZjBkYWFilIaUjAZrd2FyZ3OUfZR1Lg==',1798236275000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
CREATE TABLE workflow_schedules (
    schedule_id TEXT PRIMARY KEY,
    schedule_name TEXT NOT NULL UNIQUE,
    workflow_name TEXT NOT NULL,
    workflow_class_name TEXT,
    schedule TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'ACTIVE',
    context TEXT NOT NULL
, "last_fired_at" TEXT DEFAULT NULL, "automatic_backfill" BOOLEAN NOT NULL DEFAULT FALSE, "cron_timezone" TEXT DEFAULT NULL, "queue_name" TEXT DEFAULT NULL, "application_name" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL, "queue_partition_key" TEXT DEFAULT NULL);
CREATE TABLE workflow_status (
    workflow_uuid TEXT PRIMARY KEY,
    status TEXT,
    name TEXT,
    authenticated_user TEXT,
    assumed_role TEXT,
    authenticated_roles TEXT,
    request TEXT,
    output TEXT,
    error TEXT,
    executor_id TEXT,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    application_version TEXT,
    application_id TEXT,
    class_name TEXT DEFAULT NULL,
    config_name TEXT DEFAULT NULL,
    recovery_attempts INTEGER DEFAULT 0,
    queue_name TEXT,
    workflow_timeout_ms INTEGER,
    workflow_deadline_epoch_ms INTEGER,
    inputs TEXT,
    started_at_epoch_ms INTEGER,
    deduplication_id TEXT,
    priority INTEGER NOT NULL DEFAULT 0
, queue_partition_key TEXT, forked_from TEXT, "owner_xid" TEXT DEFAULT NULL, "parent_workflow_id" TEXT DEFAULT NULL, "serialization" TEXT DEFAULT NULL, "delay_until_epoch_ms" BIGINT DEFAULT NULL, "was_forked_from" BOOLEAN NOT NULL DEFAULT FALSE, "rate_limited" BOOLEAN NOT NULL DEFAULT FALSE, "completed_at" BIGINT, "attributes" TEXT, "schedule_name" TEXT, "debounce_deadline_epoch_ms" BIGINT DEFAULT NULL, "is_debounced" BOOLEAN NOT NULL DEFAULT FALSE, "application_name" TEXT DEFAULT NULL, "creator_xid" TEXT DEFAULT NULL, "suspend_key" TEXT DEFAULT NULL, "archive_pending" BOOLEAN DEFAULT NULL, "result_waiter_ids" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL);
INSERT INTO "workflow_status" VALUES('688c6aa7e7c548b3b378f5fa57921c52','PENDING','job',NULL,NULL,NULL,NULL,NULL,NULL,'16874b00dde7484bb48c3403bdf0445e',1798236274000,1798236274000,'1','',NULL,NULL,1,'telegram',NULL,NULL,NULL,1798236274000,NULL,0,'1024',NULL,'0878e7af-209a-4a20-9ea5-89c1330c8379',NULL,'py_pickle',NULL,0,0,NULL,'null',NULL,NULL,0,'jurybox','fabc5f63-aa1d-4593-b29d-3462d1051524',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('870f4e9368b449bea6b7aabe136d7f04','PENDING','job',NULL,NULL,NULL,NULL,NULL,NULL,'16874b00dde7484bb48c3403bdf0445e',1798236274000,1798236274000,'1','',NULL,NULL,1,'telegram',NULL,NULL,NULL,1798236274000,NULL,0,'1016',NULL,'79362103-c18d-44b1-9cd0-9cf0f9588aad',NULL,'py_pickle',NULL,0,0,NULL,'null',NULL,NULL,0,'jurybox','1bac3183-da82-4e42-8b98-e5327eb77169',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('ba7efb4a826f480f826526b032d11f70','PENDING','job',NULL,NULL,NULL,NULL,NULL,NULL,'16874b00dde7484bb48c3403bdf0445e',1798236274000,1798236274000,'1','',NULL,NULL,1,'telegram',NULL,NULL,NULL,1798236274000,NULL,0,'-1001000000019',NULL,'7fe5111d-1a1e-4009-b525-496e7b512a4a',NULL,'py_pickle',NULL,0,0,NULL,'null',NULL,NULL,0,'jurybox','e950ebca-5c7d-47c5-ac14-b05e84882fbf',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('b5ccf3813c9440ffa980432cea78e92d','PENDING','job',NULL,NULL,NULL,NULL,NULL,NULL,'16874b00dde7484bb48c3403bdf0445e',1798236274000,1798236274000,'1','',NULL,NULL,1,'telegram',NULL,NULL,NULL,1798236274000,NULL,0,'-1001000000020',NULL,'49b3a9f9-7584-4f4e-95c1-579e249c8ccf',NULL,'py_pickle',NULL,0,0,NULL,'null',NULL,NULL,0,'jurybox','721f933a-2330-43b8-9d07-d1a46364e3cd',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('af89f6752e0a464dbca24864596ae2d3-deep','PENDING','job',NULL,NULL,NULL,NULL,NULL,NULL,'16874b00dde7484bb48c3403bdf0445e',1798236275000,1798236275000,'1','',NULL,NULL,1,'telegram',NULL,NULL,NULL,1798236275000,NULL,0,'1018',NULL,'bb449dc2-5a31-4619-a6e0-da42b38963a5',NULL,'py_pickle',NULL,0,0,NULL,'null',NULL,NULL,0,'jurybox','74b7bb4e-c19e-4321-a13b-50707036eb65',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('8cabf311f79b4b77aca04b9410ed982a','PENDING','job',NULL,NULL,NULL,NULL,NULL,NULL,'16874b00dde7484bb48c3403bdf0445e',1798236275000,1798236275000,'1','',NULL,NULL,1,'telegram',NULL,NULL,NULL,1798236275000,NULL,0,'1022',NULL,'faaf5596-2fdb-47d7-ba6d-8b7b6fc41eac',NULL,'py_pickle',NULL,0,0,NULL,'null',NULL,NULL,0,'jurybox','8e258af9-c210-48d7-8618-4e22cdb10bd1',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('9b0620e4fb22466ba910ee263e4a5e45','PENDING','job',NULL,NULL,NULL,NULL,NULL,NULL,'16874b00dde7484bb48c3403bdf0445e',1798236275000,1798236275000,'1','',NULL,NULL,1,'telegram',NULL,NULL,NULL,1798236275000,NULL,0,'1023',NULL,'4f6f2391-c8a0-4ea9-8d92-c34ffd217b2c',NULL,'py_pickle',NULL,0,0,NULL,'null',NULL,NULL,0,'jurybox','20d32afe-e3c0-44e6-9532-37a091df5712',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('12b10aa00ac84e8da7079b98c770f76f','PENDING','job',NULL,NULL,NULL,NULL,NULL,NULL,'16874b00dde7484bb48c3403bdf0445e',1798236275000,1798236275000,'1','',NULL,NULL,1,'telegram',NULL,NULL,NULL,1798236275000,NULL,0,'1017',NULL,'5ca21a4b-1295-41ba-a134-2f2f05db3bef',NULL,'py_pickle',NULL,0,0,NULL,'null',NULL,NULL,0,'jurybox','9e65c35a-c7ab-4dfa-a947-0f34601f8297',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('6b4144fac08f414bb7638cf215f0daab','PENDING','job',NULL,NULL,NULL,NULL,NULL,NULL,'16874b00dde7484bb48c3403bdf0445e',1798236275000,1798236275000,'1','',NULL,NULL,1,'telegram',NULL,NULL,NULL,1798236275000,NULL,0,'1021',NULL,'c033485e-cbcb-414a-b386-bec8682de84b',NULL,'py_pickle',NULL,0,0,NULL,'null',NULL,NULL,0,'jurybox','b74ed708-a6c9-40b5-aae3-45e49f0331c9',NULL,NULL,NULL,NULL,NULL);
CREATE INDEX workflow_status_created_at_index ON workflow_status (created_at);
CREATE INDEX idx_workflow_topic ON notifications (destination_uuid, topic);
CREATE INDEX "idx_workflow_status_delayed" ON "workflow_status" ("delay_until_epoch_ms") WHERE status = 'DELAYED';
CREATE INDEX "idx_workflow_status_forked_from" ON "workflow_status" ("forked_from") WHERE "forked_from" IS NOT NULL;
CREATE INDEX "idx_workflow_status_parent_workflow_id" ON "workflow_status" ("parent_workflow_id") WHERE "parent_workflow_id" IS NOT NULL;
CREATE UNIQUE INDEX "uq_workflow_status_dedup_id" ON "workflow_status" ("queue_name", "deduplication_id") WHERE "deduplication_id" IS NOT NULL;
CREATE INDEX "idx_workflow_status_pending" ON "workflow_status" ("created_at") WHERE "status" = 'PENDING';
CREATE INDEX "idx_workflow_status_failed" ON "workflow_status" ("status", "created_at") WHERE "status" IN ('ERROR', 'CANCELLED', 'MAX_RECOVERY_ATTEMPTS_EXCEEDED');
CREATE INDEX "idx_workflow_status_rate_limited" ON "workflow_status" ("queue_name", "started_at_epoch_ms") WHERE "rate_limited" = TRUE;
CREATE INDEX "idx_workflow_status_completed_at" ON "workflow_status" ("completed_at") WHERE "completed_at" IS NOT NULL;
CREATE INDEX "idx_workflow_status_started_at" ON "workflow_status" ("started_at_epoch_ms") WHERE "started_at_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_workflow_status_schedule_name" ON "workflow_status" ("schedule_name") WHERE "schedule_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_owner_version"
    ON application_versions ("application_name", "version_name")
    WHERE "application_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_unclaimed_version"
    ON application_versions ("version_name")
    WHERE "application_name" IS NULL;
CREATE INDEX idx_workflow_input_retention
    ON workflow_input (retention_timestamp);
CREATE INDEX idx_workflow_output_retention
    ON workflow_output (retention_timestamp);
CREATE INDEX idx_operation_outputs_retention
    ON operation_outputs (retention_timestamp);
CREATE INDEX "idx_workflow_status_in_flight_v2" ON "workflow_status" ("queue_name", "status", "priority", "created_at", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING');
CREATE INDEX "idx_workflow_status_partition_dequeue_v3" ON "workflow_status" ("queue_name", "status", "queue_partition_key", "priority", "created_at", "workflow_uuid", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING') AND "queue_partition_key" IS NOT NULL;
CREATE INDEX "idx_operation_outputs_completed_at_function_name_v2" ON "operation_outputs" ("completed_at_epoch_ms", "function_name", "application_name");
CREATE INDEX "idx_application_versions_timestamp" ON "application_versions" ("version_timestamp" DESC);
CREATE INDEX "idx_application_versions_owner_timestamp" ON "application_versions" ("application_name", "version_timestamp" DESC);
CREATE INDEX "idx_workflow_status_suspended" ON "workflow_status" ("delay_until_epoch_ms") WHERE "status" = 'SUSPENDED';
CREATE INDEX "idx_workflow_status_deadline_v2" ON "workflow_status" ("workflow_deadline_epoch_ms") WHERE "status" IN ('ENQUEUED', 'PENDING', 'DELAYED', 'SUSPENDED') AND "workflow_deadline_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_external_objects_store_created_at" ON "external_objects" ("store_id", "created_at");
CREATE INDEX "idx_workflow_status_archive_pending" ON "workflow_status" ("application_name", "completed_at", "workflow_uuid") WHERE "archive_pending" IS TRUE;
CREATE INDEX "idx_workflow_status_object" ON "workflow_status" ("object_name", "created_at", "application_name") WHERE "object_name" IS NOT NULL;
CREATE INDEX "idx_workflow_status_object_id" ON "workflow_status" ("object_id", "created_at", "application_name") WHERE "object_id" IS NOT NULL;
COMMIT;
