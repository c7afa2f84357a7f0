import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { schemaDiff } from '@/scripts/schema-diff';
import { onEachDatabase } from '@/test/store';
import { db, pool, transaction } from './connection';
import { migrate, readMigrations } from './migrate';

const SHAPE = `
  SELECT concat_ws(' ', table_name, column_name, udt_name, is_nullable, column_default) AS line
  FROM information_schema.columns WHERE table_schema = $1 AND table_name <> '_prisma_migrations'
  UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = $1 AND tablename <> '_prisma_migrations'`;

let schemaSql;

onEachDatabase((context) => {
  it('keeps concurrent queries apart, large parameters included', async () => {
    const sizes = Array.from({ length: 200 }, (_, index) => (index % 2 ? 500_000 : -3));
    const answers = await Promise.all(
      sizes.map((size) =>
        pool().query(`SELECT ${Math.sign(size)} * length($1::text) AS n`, ['x'.repeat(Math.abs(size))]),
      ),
    );
    expect(answers.map(({ rows }) => rows[0].n)).toEqual(sizes);
  });

  it('goes on after a query fails, and shows nobody a transaction that is rolled back', async () => {
    const where = { id: context.projectId };
    await expect(pool().query('SELECT 1 / $1::int', [0])).rejects.toThrow('division by zero');
    let outside;
    const failing = transaction(async (tx) => {
      await tx.project.update({ where, data: { name: 'Changed' } });
      outside = db()
        .project.findUnique({ where })
        .then((project) => project.name);
      await tx.$executeRaw`SELECT 1 / 0`;
    });
    await expect(failing).rejects.toThrow('division by zero');
    expect(await outside).toBe('Test');
  });

  it('rolls back for a client that disconnects in a transaction', async () => {
    const client = await pool().connect();
    await client.query('BEGIN');
    await client.query(`UPDATE "Project" SET name = 'Changed' WHERE id = $1`, [context.projectId]);
    client.release(true);
    expect((await db().project.findUnique({ where: { id: context.projectId } })).name).toBe('Test');
  });

  it('has migrations that give exactly the Prisma schema', async () => {
    schemaSql ??= await schemaDiff(null, readFileSync('prisma/schema.prisma', 'utf8'));
    const client = await pool().connect();
    const shapeOf = async (schema) => {
      await client.query(`SET LOCAL search_path = ${schema}, public`);
      const { rows } = await client.query(SHAPE, [schema]);
      return rows.map(({ line }) => line.replaceAll(`${schema}.`, '')).sort();
    };
    try {
      await client.query(`BEGIN; CREATE SCHEMA wanted; SET LOCAL search_path = wanted, public; ${schemaSql}`);
      // Prisma's schema cannot say where one index keeps its nulls, or that another has no pending list.
      const wanted = (await shapeOf('wanted')).map((line) =>
        line
          .replace('"startedAt" DESC, key', '"startedAt" DESC NULLS LAST, key')
          .replace('gin ("knownAs")', '$& WITH (fastupdate=off)'),
      );
      expect(wanted.length).toBeGreaterThan(50);
      expect(await shapeOf('public')).toEqual(wanted);
    } finally {
      await client.query('ROLLBACK');
      client.release();
    }
  });

  it('applies a migration once, and a failing one not at all', async () => {
    expect(await migrate()).toEqual([]);
    const broken = { name: '9_broken', sql: 'CREATE TABLE half (id int); SELECT 1 / 0' };
    await expect(migrate([...readMigrations(), broken])).rejects.toThrow('division by zero');
    expect((await pool().query(`SELECT to_regclass('half') AS found`)).rows[0].found).toBeNull();
  });

  it('refuses the database of a newer release', async () => {
    await expect(migrate([])).rejects.toThrow('written by a newer Faultline');
  });
});
