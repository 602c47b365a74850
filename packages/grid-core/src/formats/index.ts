export type { Form } from '../form';
