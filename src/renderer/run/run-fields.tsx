import type { ReactNode } from 'react';
import type { Parameter } from '../../core/skills/skill.ts';
import type { SkillDetail } from '../../shared/views.ts';
import { request } from '../state/bridge.ts';
import { Switch } from '../parts/buttons.tsx';
import { act, useWords } from '../state/store.ts';
import { fieldsOf, type Draft } from './draft.ts';

export function RunFields({
  skill,
  draft,
  onChange,
}: {
  skill: SkillDetail;
  draft: Draft;
  onChange(this: void, draft: Draft): void;
}): ReactNode {
  const t = useWords();
  return (
    <>
      <p>{skill.description}</p>
      {skill.examples.length > 0 && (
        <fieldset className="examples">
          <legend className="heading">{t('window.examples')}</legend>
          {skill.examples.map((example, index) => (
            <button
              key={index}
              type="button"
              onClick={() => onChange({ ...draft, fields: fieldsOf(skill, example) })}
            >
              {example.input || index + 1}
            </button>
          ))}
        </fieldset>
      )}
      {skill.parameters.map((parameter) => (
        <Field
          key={parameter.name}
          parameter={parameter}
          value={draft.fields[parameter.name] ?? ''}
          onChange={(value) => onChange({ ...draft, fields: { ...draft.fields, [parameter.name]: value } })}
        />
      ))}
      {skill.takesArguments && (
        <label className="stack">
          <span className="title">{t('window.arguments')}</span>
          <textarea
            rows={4}
            placeholder={t('window.argumentsHint')}
            value={draft.args}
            onChange={(event) => onChange({ ...draft, args: event.target.value })}
          />
        </label>
      )}
    </>
  );
}

interface FieldProps {
  parameter: Parameter;
  value: string | boolean;
  onChange(this: void, value: string | boolean): void;
}

function Field({
  parameter: { name, type, required, description, values = [] },
  value,
  onChange,
}: FieldProps): ReactNode {
  const t = useWords();
  if (type === 'boolean')
    return <Switch label={name} note={description} on={value === true} onChange={onChange} />;

  const control = {
    id: `field-${name}`,
    className: 'grow',
    required,
    value: String(value),
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  const browse = async (): Promise<void> => onChange((await request('pick:path', { kind: 'file' })) ?? value);
  return (
    <div className="stack">
      <div className="spread">
        <label className="title" htmlFor={control.id}>
          {name}
        </label>
        {required && <span className="note">{t('window.required')}</span>}
      </div>
      <div className="spread">
        {type === 'enum' ? (
          <select {...control}>
            {['', ...values].map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </select>
        ) : (
          <input {...control} {...(type === 'number' ? { type, step: 'any' } : { type: 'text' })} />
        )}
        {type === 'path' && (
          <button type="button" onClick={() => act(browse)}>
            {t('window.browse')}
          </button>
        )}
      </div>
      {description && <p className="note">{description}</p>}
    </div>
  );
}
