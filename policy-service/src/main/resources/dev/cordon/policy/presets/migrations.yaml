# Changing a database's schema. Writing a migration's file is ordinary work, and is not here.
- rule: [prisma migrate, prisma db push, knex migrate:latest, knex migrate:up,
         knex migrate:rollback, sequelize db:migrate, typeorm migration:run, alembic upgrade,
         alembic downgrade, flask db upgrade, flask db downgrade, manage.py migrate,
         django-admin migrate, rails db:migrate, rails db:rollback, rails db:reset, rails db:drop,
         rake db:migrate, flyway migrate, flyway clean, liquibase update, mvn flyway:migrate,
         mvn liquibase:update, diesel migration run, sqlx migrate run, dotnet ef database update,
         php artisan migrate, mix ecto.migrate, npm run migrate]
  reason: It changes a database.
  matches: [npx prisma migrate deploy, python3 manage.py migrate, bundle exec rails db:migrate]
  does_not_match: [python manage.py makemigrations, npx prisma generate]
